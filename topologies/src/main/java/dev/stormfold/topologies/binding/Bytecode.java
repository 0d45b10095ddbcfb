package dev.stormfold.topologies.binding;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Spells out what a method does, with the methods of the same program that it calls. Libraries are only named. */
final class Bytecode {
    /** The compiler numbers local and anonymous classes in the order that it meets them. */
    private static final Pattern CLASS_NUMBER = Pattern.compile("\\$\\d+");

    private static final Set<Class<?>> PLAIN = Set.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            MathContext.class,
            Locale.class);

    private static final int VERSION_OFFSET = 6;

    private final String home;
    private final ClassLoader loader;
    private final Map<String, Map<String, List<Object>>> classes = new HashMap<>();
    private final Map<Handle, Integer> spelled = new HashMap<>();

    /** The class, as in {@code a/b/C}, is where the user's program is taken to be. */
    Bytecode(String home, @Nullable ClassLoader loader) {
        this.home = packageOf(home);
        this.loader = loader == null ? ClassLoader.getPlatformClassLoader() : loader;
    }

    /** The methods of a class that have these names. */
    static String methods(Class<?> type, Set<String> names) {
        String owner = type.getName().replace('.', '/');
        Bytecode code = new Bytecode(owner, type.getClassLoader());
        StringBuilder text = new StringBuilder();
        for (String signature : code.methodsOf(owner).keySet()) {
            int split = signature.indexOf('(');
            if (names.contains(signature.substring(0, split))) {
                text.append(code.method(owner, signature.substring(0, split), signature.substring(split)));
            }
        }
        return text.toString();
    }

    static String stable(String name) {
        return CLASS_NUMBER.matcher(name).replaceAll("\\$");
    }

    /** Whether a value never changes, and prints all that it is. */
    static boolean isPlain(Object value) {
        return PLAIN.contains(value.getClass())
                || value.getClass().getPackageName().equals("java.time");
    }

    String method(String owner, String name, String descriptor) {
        Integer earlier = spelled.putIfAbsent(new Handle(0, owner, name, descriptor, false), spelled.size());
        if (earlier != null) {
            return "method " + earlier;
        }
        StringBuilder text = new StringBuilder(name.startsWith("lambda$") ? "lambda" : stable(owner) + "." + name);
        text.append(stable(descriptor)).append('{');
        List<Object> code = isOwn(owner) ? methodsOf(owner).getOrDefault(name + descriptor, List.of()) : List.of();
        for (Object item : code) {
            text.append(item instanceof Handle handle ? member(handle) : item).append(' ');
        }
        return text.append('}').toString();
    }

    private String member(Handle handle) {
        if (handle.getTag() > Opcodes.H_PUTSTATIC) {
            return method(handle.getOwner(), handle.getName(), handle.getDesc());
        }
        String field = stable(handle.getOwner() + "." + handle.getName() + handle.getDesc());
        return handle.getTag() == Opcodes.H_GETSTATIC && isOwn(handle.getOwner()) ? field + constant(handle) : field;
    }

    /** The compiler copies only primitives and strings into the code that uses them. */
    private String constant(Handle handle) {
        try {
            Field field = Class.forName(handle.getOwner().replace('/', '.'), false, loader)
                    .getDeclaredField(handle.getName());
            Object value = Modifier.isFinal(field.getModifiers()) && field.trySetAccessible() ? field.get(null) : null;
            return value != null && (isPlain(value) || value instanceof Pattern) ? "=" + value : "";
        } catch (ReflectiveOperationException e) {
            // The field is inherited, so its name has to do.
            return "";
        }
    }

    /** The program is the home package, and those that start with the same two names, such as {@code com/example}. */
    private boolean isOwn(String owner) {
        String[] names = home.split("/", 3);
        String root = names.length < 2 ? home + "/" : names[0] + "/" + names[1] + "/";
        boolean library = root.equals("dev/stormfold/") || root.startsWith("java/");
        return (packageOf(owner).equals(home) && !root.startsWith("java/")) || (!library && owner.startsWith(root));
    }

    private static String packageOf(String owner) {
        return owner.substring(0, Math.max(0, owner.lastIndexOf('/')));
    }

    private Map<String, List<Object>> methodsOf(String owner) {
        return classes.computeIfAbsent(owner, this::read);
    }

    private Map<String, List<Object>> read(String owner) {
        Map<String, List<Object>> methods = new TreeMap<>();
        try (InputStream in = loader.getResourceAsStream(owner + ".class")) {
            if (in == null) {
                return methods;
            }
            byte[] bytes = in.readAllBytes();
            // ASM refuses a class that is newer than itself, though instructions do not change.
            bytes[VERSION_OFFSET] = 0;
            bytes[VERSION_OFFSET + 1] = (byte) Opcodes.V17;
            ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9) {
                @Override
                public MethodVisitor visitMethod(
                        int access, String name, String type, String generic, String[] thrown) {
                    return new Instructions(methods.computeIfAbsent(name + type, unseen -> new ArrayList<>()));
                }
            };
            new ClassReader(bytes).accept(visitor, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            return methods;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Lists instructions by what they mean, and not by their places in the class's pool of constants. */
    private static final class Instructions extends MethodVisitor {
        private final List<Object> code;
        private final Map<Label, Integer> labels = new HashMap<>();

        Instructions(List<Object> code) {
            super(Opcodes.ASM9);
            this.code = code;
        }

        private void add(@Nullable Object... items) {
            for (Object item : items) {
                if (item instanceof Label label) {
                    labels.putIfAbsent(label, labels.size());
                    code.add("L" + labels.get(label));
                } else if (item instanceof org.objectweb.asm.Type type) {
                    code.add(stable(type.getDescriptor()));
                } else {
                    code.add(item instanceof Handle ? item : String.valueOf(item));
                }
            }
        }

        @Override
        public void visitInsn(int opcode) {
            add(opcode);
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            add(opcode, operand);
        }

        @Override
        public void visitVarInsn(int opcode, int variable) {
            add(opcode, variable);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            add(opcode, stable(type));
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String type) {
            int kind = opcode == Opcodes.GETSTATIC ? Opcodes.H_GETSTATIC : Opcodes.H_GETFIELD;
            add(opcode, new Handle(kind, owner, name, type, false));
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean ofInterface) {
            add(new Handle(Opcodes.H_INVOKEVIRTUAL, owner, name, type, false));
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String type, Handle bootstrap, Object... arguments) {
            add(name, stable(type));
            add(arguments);
        }

        @Override
        public void visitJumpInsn(int opcode, Label label) {
            add(opcode, label);
        }

        @Override
        public void visitLabel(Label label) {
            add(label);
        }

        @Override
        public void visitLdcInsn(Object constant) {
            add("constant", constant);
        }

        @Override
        public void visitIincInsn(int variable, int increment) {
            add(Opcodes.IINC, variable, increment);
        }

        @Override
        public void visitTableSwitchInsn(int least, int most, Label otherwise, Label... cases) {
            add(least, most, otherwise);
            add((Object[]) cases);
        }

        @Override
        public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
            add(Arrays.toString(keys), otherwise);
            add((Object[]) cases);
        }

        @Override
        public void visitMultiANewArrayInsn(String type, int dimensions) {
            add(stable(type), dimensions);
        }

        @Override
        public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
            add(start, end, handler, type);
        }
    }
}
