package dev.stormfold.integration.jar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.config.JobFile;
import dev.stormfold.config.Overrides;
import dev.stormfold.topologies.wiring.Wiring;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.invoke.LambdaMetafactory;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.StormTopology;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** The command writes components with the libraries under their own names, and a worker reads them under others. */
class SerialFormsTest {
    /** What can travel in a topology. The command's and the local hosts' classes never do. */
    private static final String TRAVELLERS = "(dev/stormfold/(?!shaded/|cli/|local/)|org/apache/storm/).*\\.class";

    private static final String RELOCATED = ".*dev.stormfold.shaded.*";

    private static URLClassLoader worker;
    private static Map<String, byte[]> classes;

    @BeforeAll
    static void loadAsAWorkerDoes() throws Exception {
        List<URL> path = new ArrayList<>();
        for (Path jar : Jars.worker()) {
            path.add(jar.toUri().toURL());
        }
        path.add(Jars.TOPOLOGY.toUri().toURL());
        worker = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        classes = Jars.read(Jars.TOPOLOGY, TRAVELLERS);
    }

    @AfterAll
    static void close() throws Exception {
        worker.close();
    }

    @Test
    void everySerializableClassHasOneFormOnBothSides() throws Exception {
        List<String> checked = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        for (String file : classes.keySet()) {
            String name = file.replaceFirst("\\.class$", "").replace('/', '.');
            Class<?> there = Class.forName(name, false, worker);
            if (!Serializable.class.isAssignableFrom(there)
                    || there.isInterface()
                    || there.isEnum()
                    || isRelocated(there)) {
                continue;
            }
            checked.add(name);
            if (version(there) != version(Class.forName(name))) {
                faults.add(name + " needs a serialVersionUID");
            }
            for (Field field : there.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                        && (field.toGenericString().matches(RELOCATED) || isRelocated(field.getType()))) {
                    faults.add(field.toGenericString() + " must be transient");
                }
            }
        }

        assertThat(checked).contains("dev.stormfold.bolts.MapBolt", "org.apache.storm.kafka.spout.KafkaSpoutConfig");
        assertThat(faults).isEmpty();
    }

    /** A subclass of a library's class is as unfit to travel as that class. */
    private static boolean isRelocated(Class<?> type) {
        return type != null && (type.getName().matches(RELOCATED) || isRelocated(type.getSuperclass()));
    }

    private static long version(Class<?> type) {
        return ObjectStreamClass.lookup(type).getSerialVersionUID();
    }

    @Test
    void noSerializableLambdaNamesARelocatedType() {
        List<String> lambdas = new ArrayList<>();
        classes.forEach((file, bytes) -> new ClassReader(bytes).accept(serializableLambdas(file, lambdas), 0));

        assertThat(lambdas).isNotEmpty().noneMatch(lambda -> lambda.matches(RELOCATED));
    }

    private static ClassVisitor serializableLambdas(String file, List<String> found) {
        MethodVisitor calls = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitInvokeDynamicInsn(String name, String captured, Handle factory, Object... arguments) {
                if (factory.getName().equals("altMetafactory")
                        && ((Integer) arguments[3] & LambdaMetafactory.FLAG_SERIALIZABLE) != 0) {
                    found.add(file + captured + Arrays.toString(arguments));
                }
            }
        };
        return new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return calls;
            }
        };
    }

    /** A field of a wide type could still hold a relocated object, which only real components show. */
    @ParameterizedTest
    @ValueSource(
            strings = {"corrections", "daily", "orders", "products", "rolling-words", "schools", "windows", "words"})
    void aWorkerReadsTheComponentsOfAShippedJob(String job, @TempDir Path state) throws Exception {
        Overrides overrides =
                Overrides.NONE.withStreaming(new Overrides.Streaming(false, state.toString(), false, false));
        StormTopology topology = Wiring.topology(JobFile.read(Path.of("../config/jobs", job + ".yaml"), overrides));
        List<ComponentObject> components = new ArrayList<>();
        topology.get_spouts().values().forEach(spout -> components.add(spout.get_spout_object()));
        topology.get_bolts().values().forEach(bolt -> components.add(bolt.get_bolt_object()));
        Method read = worker.loadClass("org.apache.storm.utils.Utils")
                .getMethod("javaDeserialize", byte[].class, Class.class);

        assertThat(components).hasSizeGreaterThan(3).allSatisfy(component -> {
            Object copy = read.invoke(null, component.get_serialized_java(), Object.class);
            assertThat(copy.getClass().getClassLoader()).isSameAs(worker);
        });
    }
}
