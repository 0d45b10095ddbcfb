package dev.stormfold.topologies.binding;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The codec of values that have no parts. Each comes back exactly, down to a decimal's scale and a double's bits. */
final class PlainCodec implements Codec {
    private final @Nullable Scalar scalar;
    private final Object @Nullable [] constants;

    PlainCodec(Class<?> boxed) {
        scalar = Scalar.of(boxed);
        constants = boxed.getEnumConstants();
    }

    static boolean takes(Class<?> boxed) {
        return boxed.isEnum() || Scalar.of(boxed) != null;
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // Both ends run the same classes.
    public void write(@Nullable Object plain, ByteWriter out) {
        Object value = Objects.requireNonNull(plain);
        if (scalar == null) {
            out.writeCount(((Enum<?>) value).ordinal());
            return;
        }
        switch (scalar) {
            case STRING -> writeChars((String) value, out);
            case CHARACTER -> out.writeCount((Character) value);
            case BOOLEAN -> out.writeByte((Boolean) value ? 1 : 0);
            case BYTE, SHORT, INT, LONG -> out.writeSigned(((Number) value).longValue());
            case FLOAT -> out.writeSigned(Float.floatToRawIntBits((Float) value));
            case DOUBLE -> out.writeSigned(Double.doubleToRawLongBits((Double) value));
            case BIG_INTEGER, BIG_DECIMAL, DATE, DATE_TIME, INSTANT -> out.writeString(value.toString());
        }
    }

    @Override
    public Object read(ByteReader in, @Nullable Object blank) {
        if (scalar == null) {
            return Objects.requireNonNull(constants)[in.readSize()];
        }
        return switch (scalar) {
            case STRING -> readChars(in);
            case CHARACTER -> (char) in.readCount();
            case BOOLEAN -> in.readByte() != 0;
            case BYTE -> (byte) in.readSigned();
            case SHORT -> (short) in.readSigned();
            case INT -> (int) in.readSigned();
            case LONG -> in.readSigned();
            case FLOAT -> Float.intBitsToFloat((int) in.readSigned());
            case DOUBLE -> Double.longBitsToDouble(in.readSigned());
            case BIG_INTEGER -> new BigInteger(in.readString());
            case BIG_DECIMAL -> new BigDecimal(in.readString());
            case DATE -> LocalDate.parse(in.readString());
            case DATE_TIME -> LocalDateTime.parse(in.readString());
            case INSTANT -> Instant.parse(in.readString());
        };
    }

    /** UTF-8 would change a string that has half a surrogate pair. */
    private static void writeChars(String text, ByteWriter out) {
        out.writeCount(text.length());
        for (int i = 0; i < text.length(); i++) {
            out.writeCount(text.charAt(i));
        }
    }

    private static String readChars(ByteReader in) {
        char[] chars = new char[in.readSize()];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = (char) in.readCount();
        }
        return new String(chars);
    }
}
