package dev.stormfold.local.host;

import java.net.URI;
import java.util.Map;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.NullConfiguration;
import org.apache.logging.log4j.spi.LoggerContext;
import org.apache.logging.log4j.spi.LoggerContextFactory;
import org.apache.storm.daemon.worker.LogConfigManager;
import org.objenesis.ObjenesisHelper;
import org.slf4j.LoggerFactory;

/** Storm logs through SLF4J, to the application's provider or else nowhere. This keeps the libraries from saying more. */
final class Logging {
    private static final String SLF4J_VERBOSITY = "slf4j.internal.verbosity";

    private final LoggerContextFactory former;

    private Logging(LoggerContextFactory former) {
        this.former = former;
    }

    /** Starts SLF4J without its warning about having no provider. */
    static void bindQuietly() {
        if (System.getProperty(SLF4J_VERBOSITY) == null) {
            System.setProperty(SLF4J_VERBOSITY, "ERROR");
            try {
                LoggerFactory.getILoggerFactory();
            } finally {
                System.clearProperty(SLF4J_VERBOSITY);
            }
        }
    }

    /**
     * A worker insists on Log4j Core, for Nimbus to change log levels through. Starting it is slow, would load the
     * {@code log4j2.xml} in Storm's jar with its watcher thread, and fails where Log4j is bridged to SLF4J. So that one
     * caller gets an empty context, and all others get what they would have got.
     */
    static Logging standInForLog4j() {
        Logging logging = new Logging(LogManager.getFactory());
        LogManager.setFactory(new StandIn(logging.former));
        return logging;
    }

    void restore() {
        LogManager.setFactory(former);
    }

    /** Is made without its constructor, which builds a console appender and scans for plug-ins. */
    private static final class EmptyContext extends org.apache.logging.log4j.core.LoggerContext {
        EmptyContext() {
            super("never constructed");
        }

        @Override
        public Configuration getConfiguration() {
            return ObjenesisHelper.newInstance(NoLoggers.class);
        }

        @Override
        public void updateLoggers() {}
    }

    /** Is made without its constructor, for the same reason. */
    private static final class NoLoggers extends NullConfiguration {
        @Override
        public Map<String, LoggerConfig> getLoggers() {
            return Map.of();
        }
    }

    private record StandIn(LoggerContextFactory real) implements LoggerContextFactory {
        @Override
        public LoggerContext getContext(String caller, ClassLoader loader, Object external, boolean current) {
            return real.getContext(caller, loader, external, current);
        }

        @Override
        public LoggerContext getContext(
                String caller, ClassLoader loader, Object external, boolean current, URI location, String name) {
            return workerAsks()
                    ? ObjenesisHelper.newInstance(EmptyContext.class)
                    : real.getContext(caller, loader, external, current, location, name);
        }

        @Override
        public void removeContext(LoggerContext context) {
            real.removeContext(context);
        }

        @Override
        public boolean hasContext(String caller, ClassLoader loader, boolean current) {
            return real.hasContext(caller, loader, current);
        }

        @Override
        public void shutdown(String caller, ClassLoader loader, boolean current, boolean all) {
            real.shutdown(caller, loader, current, all);
        }

        @Override
        public boolean isClassLoaderDependent() {
            return real.isClassLoaderDependent();
        }

        private static boolean workerAsks() {
            if (HostThreads.inside()) {
                for (StackTraceElement frame : Thread.currentThread().getStackTrace()) {
                    if (frame.getClassName().equals(LogConfigManager.class.getName())) {
                        return true;
                    }
                }
            }
            return false;
        }
    }
}
