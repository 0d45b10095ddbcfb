package dev.stormfold.cluster;

import dev.stormfold.core.JobException;
import dev.stormfold.core.plan.Plan;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.zip.ZipFile;
import org.apache.storm.Config;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.StormTopology;
import org.jspecify.annotations.Nullable;

/** The jar that workers run. One that lacks a class kills them before they can say so, so it is checked here. */
record TopologyJar(Path file) {
    /** The jar that the caller names, or else the one that the launcher or {@code storm jar} has. */
    static TopologyJar of(@Nullable Path named) {
        String property = System.getProperty("storm.jar", "");
        if (named == null && property.isEmpty()) {
            throw JobException.invalid("there is no jar to send to the workers\nName one that holds the job and"
                    + " Stormfold, by withJar(...) or -Dstorm.jar=FILE, or start the program with storm jar.");
        }
        TopologyJar jar = new TopologyJar(named != null ? named : Path.of(property));
        jar.require(Set.of(Plan.class));
        return jar;
    }

    /** Refuses a jar that lacks a class of which the topology holds an object or a lambda. */
    void requireClassesOf(StormTopology topology) {
        Set<Class<?>> classes = new LinkedHashSet<>();
        topology.get_spouts().values().forEach(spout -> gather(spout.get_spout_object(), classes));
        topology.get_bolts().values().forEach(bolt -> gather(bolt.get_bolt_object(), classes));
        classes.removeIf(TopologyJar::workersHave);
        require(classes);
    }

    private void require(Set<Class<?>> classes) {
        try (ZipFile jar = new ZipFile(file.toFile())) {
            for (Class<?> type : classes) {
                if (jar.getEntry(type.getName().replace('.', '/') + ".class") == null) {
                    throw JobException.invalid(
                            file + " lacks the class " + type.getName()
                                    + ", so no worker could start\nSubmit a jar that holds the job, Stormfold and their libraries.");
                }
            }
        } catch (IOException e) {
            throw JobException.invalid(
                    JobException.cannot("read the jar " + file, e).getMessage() + "\nName the job's topology jar.");
        }
    }

    /** Reads back what this JVM has just written, to see which classes that takes. */
    private static void gather(ComponentObject component, Set<Class<?>> classes) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(component.get_serialized_java())) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
                Class<?> type = load(description);
                classes.add(type);
                return type;
            }

            private Class<?> load(ObjectStreamClass description) throws IOException, ClassNotFoundException {
                try {
                    return Class.forName(
                            description.getName(), false, Thread.currentThread().getContextClassLoader());
                } catch (ClassNotFoundException primitive) {
                    return super.resolveClass(description);
                }
            }
        }) {
            in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw JobException.invalid("a part of the job cannot be read back, as a worker would have to: " + e);
        }
    }

    private static boolean workersHave(Class<?> type) {
        return type.isArray()
                || type.isPrimitive()
                || String.valueOf(type.getModule().getName()).matches("(java|jdk)\\..*")
                || type.getProtectionDomain().equals(Config.class.getProtectionDomain())
                || type.getName().startsWith("org.apache.storm.shade.");
    }
}
