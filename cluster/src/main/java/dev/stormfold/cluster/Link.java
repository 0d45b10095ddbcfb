package dev.stormfold.cluster;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import javax.security.auth.login.LoginException;
import javax.security.sasl.SaslException;
import org.apache.storm.Config;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.jspecify.annotations.Nullable;

/**
 * A connection to whichever Nimbus leads, for one thread. Storm's own client retries for minutes, may wait for ever and
 * only logs why it failed. Here every call has a deadline, yields to an interrupt and fails with a reason.
 */
final class Link implements AutoCloseable {
    private static final Duration TO_CONNECT = Duration.ofSeconds(8);
    private static final Duration TO_ANSWER = Duration.ofSeconds(15);

    /** Nimbus may take a minute to copy a jar to its peers, and says nothing meanwhile. */
    private static final int SILENCE_MILLIS = 90_000;

    private static final int LARGEST_ANSWER = 64 << 20;
    private static final String NO_LEADER = "no Nimbus leads yet";

    interface Call<T> {
        T on(Nimbus.Iface nimbus) throws TException;
    }

    interface Order {
        void to(Nimbus.Iface nimbus) throws TException;
    }

    interface Work<T> {
        T with(NimbusClient client) throws TException;
    }

    /** Nimbus did not answer, which may pass. */
    static final class Away extends RuntimeException {
        Away(String message, @Nullable Throwable cause) {
            super(message, cause);
        }

        JobException explained() {
            return JobException.failed(String.valueOf(getMessage()), this);
        }
    }

    /** Nimbus has no such topology, or no longer has. */
    static final class Gone extends RuntimeException {}

    private final List<Address> seeds;
    private final Map<String, Object> settings;
    private final boolean tls;
    private final Set<NimbusClient> open = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "stormfold-nimbus");
        thread.setDaemon(true);
        return thread;
    });
    private @Nullable NimbusClient leader;

    Link(StormYaml yaml, List<Address> seeds) {
        this.seeds = seeds;
        tls = yaml.usesTls();
        settings = yaml.withDefaults();
        settings.put(Config.STORM_NIMBUS_RETRY_TIMES, 0);
        settings.put(Config.NIMBUS_THRIFT_MAX_BUFFER_SIZE, LARGEST_ANSWER);
    }

    /** Makes a call that does no harm if it is made twice, as it is when the leader has changed. */
    <T> T ask(Call<T> call) {
        boolean wasConnected = leader != null;
        try {
            return once(TO_ANSWER, client -> call.on(client.getClient()));
        } catch (Away away) {
            if (!wasConnected || away.getCause() instanceof TimeoutException) {
                throw away;
            }
            return ask(call);
        }
    }

    /** As {@link #ask}, for a request with no answer. */
    void tell(Order order) {
        ask(nimbus -> {
            order.to(nimbus);
            return true;
        });
    }

    /** Does work that must not be repeated. */
    <T> T once(Duration limit, Work<T> work) {
        NimbusClient client = leader();
        try {
            return within(limit, () -> work.with(client));
        } catch (ExecutionException | TimeoutException e) {
            refuseIfFinal(e);
            hangUp();
            throw new Away("Nimbus stopped answering: " + reason(e) + "\nSee its log, and try again.", e);
        }
    }

    private NimbusClient leader() {
        if (leader == null) {
            Address address = findLeader();
            try {
                leader = within(TO_CONNECT, () -> connect(address));
            } catch (ExecutionException | TimeoutException e) {
                throw new Away(
                        "cannot reach the leading Nimbus at " + address + ": " + reason(e)
                                + "\nIts peers give that address, so this machine must be able to reach it.",
                        e);
            }
        }
        return leader;
    }

    /** Asks all the seeds at once, so that a dead one costs no time. */
    private Address findLeader() {
        Map<Address, String> reasons = new ConcurrentHashMap<>();
        List<Callable<Address>> questions = new ArrayList<>();
        seeds.forEach(seed -> questions.add(() -> leaderKnownTo(seed, reasons)));
        try {
            return threads.invokeAny(questions, TO_CONNECT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw Pause.interrupted();
        } catch (ExecutionException | TimeoutException e) {
            refuseIfFinal(e);
            List<String> lines = seeds.stream()
                    .map(seed -> seed + ": " + reasons.getOrDefault(seed, reason(new TimeoutException())))
                    .toList();
            String advice = reasons.containsValue(NO_LEADER)
                    ? "An election takes some seconds. If this lasts, see Nimbus's log and ZooKeeper."
                    : "Check that Nimbus runs there, and that the port and the transport are those in its storm.yaml.";
            throw new Away("cannot use Nimbus at " + String.join("\n  or at ", lines) + "\n" + advice, e);
        } finally {
            hangUp();
        }
    }

    private Address leaderKnownTo(Address seed, Map<Address, String> reasons) throws TException {
        try {
            NimbusSummary summary = connect(seed).getClient().getLeader();
            return new Address(summary.get_host(), tls ? summary.get_tlsPort() : summary.get_port());
        } catch (TApplicationException e) {
            reasons.put(seed, e.getType() == TApplicationException.UNKNOWN_METHOD ? "that is no Nimbus" : NO_LEADER);
            throw e;
        } catch (TException | RuntimeException | LinkageError e) {
            reasons.put(seed, reason(e));
            throw e;
        }
    }

    @SuppressWarnings("deprecation") // The builder that replaces this constructor hides why a connection failed.
    private NimbusClient connect(Address address) throws TException {
        String user = (String) settings.get(Config.STORM_DO_AS_USER);
        NimbusClient client = new NimbusClient(settings, address.host(), address.port(), SILENCE_MILLIS, user, tls);
        open.add(client);
        if (Thread.currentThread().isInterrupted()) {
            // The caller has given up meanwhile.
            client.close();
        }
        return client;
    }

    private <T> T within(Duration limit, Callable<T> work) throws ExecutionException, TimeoutException {
        Future<T> answer = threads.submit(work);
        try {
            return answer.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            hangUp();
            throw Pause.interrupted();
        } finally {
            answer.cancel(true);
        }
    }

    /** Throws what Nimbus said, if it answered and would say the same again. */
    private static void refuseIfFinal(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof NotAliveException) {
                throw new Gone();
            } else if (cause instanceof AuthorizationException refusal) {
                throw JobException.failed(
                        "Nimbus does not allow this: " + Hints.printable(refusal.get_msg())
                                + "\nCheck your credentials, or ask the cluster's operator.",
                        refusal);
            } else if (cause instanceof InvalidTopologyException refusal) {
                throw JobException.invalid("Nimbus refused the job: " + Hints.printable(refusal.get_msg()));
            } else if (cause instanceof AlreadyAliveException) {
                throw JobException.failed("another topology has just taken that name\nGive this job another.");
            }
        }
    }

    private static String reason(Throwable thrown) {
        Throwable root = thrown;
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            root = cause;
            if (cause instanceof TimeoutException || cause instanceof SocketTimeoutException) {
                return "no answer in time";
            } else if (cause instanceof UnknownHostException) {
                return "no such host";
            } else if (cause instanceof ConnectException) {
                return String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT);
            } else if (cause instanceof SSLException
                    || cause instanceof SaslException
                    || cause instanceof LoginException) {
                return "cannot authenticate (" + Hints.printable(String.valueOf(cause.getMessage())) + ")";
            }
        }
        String message = Hints.printable(
                Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName()));
        if (root instanceof ClassNotFoundException) {
            return "the class " + message + ", which Storm's settings call for, is not on the class path";
        }
        return root instanceof TException ? "it does not answer as Nimbus does (" + message + ")" : message;
    }

    /** Closing a socket also frees the thread that waits on it. */
    private void hangUp() {
        leader = null;
        for (NimbusClient client : List.copyOf(open)) {
            open.remove(client);
            client.close();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        hangUp();
    }
}
