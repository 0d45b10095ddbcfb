package dev.stormfold.topologies.binding;

import com.fasterxml.jackson.databind.JavaType;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.plan.StageBuilder;
import dev.stormfold.topologies.function.BiMapper;
import dev.stormfold.topologies.function.Mapper;
import dev.stormfold.topologies.function.TriMapper;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user's function, with what can be learnt of it while planning. */
public final class Lambda {
    private final Serializable function;
    private final int arity;
    private final Site site;
    private final JavaType[] types;
    private final @Nullable String component;

    public Lambda(Mapper<?, ?> function, Site site) {
        this(function, Mapper.class, site);
    }

    public Lambda(BiMapper<?, ?, ?> function, Site site) {
        this(function, BiMapper.class, site);
    }

    public Lambda(TriMapper<?, ?, ?, ?> function, Site site) {
        this(function, TriMapper.class, site);
    }

    private Lambda(Serializable function, Class<?> kind, Site site) {
        requireSerializable(function, site);
        this.function = function;
        this.arity = kind.getTypeParameters().length - 1;
        this.site = site;
        if (!function.getClass().isHidden()) {
            types = JavaTypes.parameters(JavaTypes.of(function.getClass()), kind);
            component = null;
            return;
        }
        // A serializable lambda describes itself, with the classes that the compiler inferred for it.
        SerializedLambda described = describe(function, site);
        ClassLoader loader = function.getClass().getClassLoader();
        MethodType inferred = MethodType.fromMethodDescriptorString(described.getInstantiatedMethodType(), loader);
        Method method = implementation(described, loader);
        types = new JavaType[arity + 1];
        for (int i = 0; i < arity; i++) {
            types[i] = JavaTypes.of(inferred.parameterType(i));
        }
        types[arity] = resultType(inferred.returnType(), method);
        boolean ofRecord = method != null && method.getDeclaringClass().isRecord() && !method.isSynthetic();
        component = ofRecord ? described.getImplMethodName() : null;
    }

    /** Refuses code that could not travel to a worker. */
    public static void requireSerializable(Serializable code, Site site) {
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            out.writeObject(code);
        } catch (NotSerializableException e) {
            throw site.invalid("cannot be sent to a worker, since it captures a " + e.getMessage()
                    + ", which is not Serializable\nCopy what it needs into local variables, use a static method,"
                    + " or make that class Serializable.");
        } catch (IOException e) {
            throw site.invalid("cannot be sent to a worker: " + e);
        }
    }

    static SerializedLambda describe(Object lambda, Site site) {
        try {
            Method replace = lambda.getClass().getDeclaredMethod("writeReplace");
            JavaTypes.open(replace, lambda.getClass(), site);
            return (SerializedLambda) replace.invoke(lambda);
        } catch (ReflectiveOperationException e) {
            throw site.invalid("cannot tell the types of the lambda: " + e);
        }
    }

    /** The method behind a lambda, or null for a constructor. */
    private static @Nullable Method implementation(SerializedLambda lambda, ClassLoader loader) {
        try {
            return Class.forName(lambda.getImplClass().replace('/', '.'), false, loader)
                    .getDeclaredMethod(
                            lambda.getImplMethodName(),
                            MethodType.fromMethodDescriptorString(lambda.getImplMethodSignature(), loader)
                                    .parameterArray());
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    /** What was inferred is erased, but a method that is referred to still knows the elements of its list. */
    private static JavaType resultType(Class<?> inferred, @Nullable Method method) {
        boolean knowsMore = method != null
                && inferred.getTypeParameters().length > 0
                && inferred.isAssignableFrom(method.getReturnType());
        return JavaTypes.of(method != null && knowsMore ? method.getGenericReturnType() : inferred);
    }

    /** The name of the step that it was given to. */
    public String step() {
        return site.step();
    }

    Serializable function() {
        return function;
    }

    Site site() {
        return site;
    }

    /** The type that the function takes first. */
    public JavaType argumentType() {
        return types[0];
    }

    /** The result of the function. As a column it has this name, unless it is a record's method, which has its own. */
    public Term apply(String name, Term... arguments) {
        List<Expression> objects = Arrays.stream(arguments).map(Term::objects).toList();
        return new Term(
                new Call(function, objects, "", site), types[arity], component == null ? name : component, site);
    }

    /** The result of a function that answers yes or no. */
    public Expression test(Term... arguments) {
        return Scalar.BOOLEAN.column(apply("", arguments).objects(), site);
    }

    /** Makes a row of each element that the function returns. */
    public Term each(StageBuilder stage, Term argument) {
        Field element =
                stage.each("element", new ListShape.Flatten(apply("", argument).objects(), site));
        return new Term(element, JavaTypes.parameters(types[arity], Iterable.class)[0], "value", site);
    }
}
