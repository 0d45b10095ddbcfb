package dev.stormfold.core.column;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * The canonical bytes of a number, which sort as numbers do.
 *
 * <p>First comes the floor: a tag that tells its sign and length, then its bytes in two's complement. Longer floors have
 * tags further from the middle, and those past a {@code long} give their length in four more bytes. What the floor leaves
 * is never negative. Its decimal digits follow, each plus 1 and with no trailing zeros, and then a zero byte.
 */
final class NumberCodec {
    private static final int ZERO = 0x80;
    private static final int MINUS_ONE = 0x7F;
    private static final int HUGE_POSITIVE = ZERO + Long.BYTES + 1;
    private static final int HUGE_NEGATIVE = MINUS_ONE - Long.BYTES - 1;
    private static final int END = 0;

    private NumberCodec() {}

    static void encode(NumberColumn column, int row, ByteWriter out) {
        if (column.isNull(row)) {
            out.writeByte(Column.NULL);
            return;
        }
        if (!column.isCompact(row)) {
            encodeBig(column.decimal(row), out);
        } else if (column.scale(row) == 0) {
            encodeFloor(column.digits(row), out);
        } else {
            long unit = NumberColumn.powerOfTen(column.scale(row));
            encodeFloor(Math.floorDiv(column.digits(row), unit), out);
            for (long rest = Math.floorMod(column.digits(row), unit); rest != 0; rest %= unit) {
                unit /= 10;
                out.writeByte((int) (rest / unit) + 1);
            }
        }
        out.writeByte(END);
    }

    private static void encodeFloor(long floor, ByteWriter out) {
        int length = (Long.SIZE + 7 - Long.numberOfLeadingZeros(floor < 0 ? ~floor : floor)) / Byte.SIZE;
        out.writeByte(floor < 0 ? MINUS_ONE - length : ZERO + length);
        for (int i = length - 1; i >= 0; i--) {
            out.writeByte((int) (floor >> (Byte.SIZE * i)));
        }
    }

    private static void encodeBig(BigDecimal value, ByteWriter out) {
        BigDecimal floor = value.setScale(0, RoundingMode.FLOOR);
        BigInteger whole = floor.unscaledValue();
        if (whole.bitLength() < Long.SIZE) {
            encodeFloor(whole.longValue(), out);
        } else {
            byte[] bytes = whole.toByteArray();
            int length = whole.signum() < 0 ? ~bytes.length : bytes.length;
            out.writeByte(whole.signum() < 0 ? HUGE_NEGATIVE : HUGE_POSITIVE);
            for (int i = Integer.BYTES - 1; i >= 0; i--) {
                out.writeByte(length >> (Byte.SIZE * i));
            }
            out.write(bytes);
        }
        String fraction = value.subtract(floor).toPlainString();
        int end = fraction.length();
        while (end > 2 && fraction.charAt(end - 1) == '0') {
            end--;
        }
        for (int i = "0.".length(); i < end; i++) {
            out.writeByte(fraction.charAt(i) - '0' + 1);
        }
    }

    static void decode(ByteReader in, NumberColumn into, int row) {
        int tag = in.readByte();
        if (tag == Column.NULL) {
            return;
        }
        if (tag == HUGE_POSITIVE || tag == HUGE_NEGATIVE) {
            int length = (int) readBytes(0, Integer.BYTES, in);
            length = length < 0 ? ~length : length;
            into.set(row, withFraction(new BigDecimal(new BigInteger(in.array(), in.skip(length), length)), in));
            return;
        }
        long floor = tag >= ZERO ? readBytes(0, tag - ZERO, in) : readBytes(-1, MINUS_ONE - tag, in);
        int fraction = in.position();
        long digits = floor;
        for (int scale = 0; scale <= NumberColumn.MAX_SCALE && digits > -Long.MAX_VALUE / 10; scale++) {
            int next = in.readByte();
            if (next == END) {
                into.set(row, digits, scale);
                return;
            }
            if (digits >= Long.MAX_VALUE / 10) {
                break;
            }
            digits = 10 * digits + next - 1;
        }
        in.moveTo(fraction);
        into.set(row, withFraction(BigDecimal.valueOf(floor), in));
    }

    private static long readBytes(long sign, int length, ByteReader in) {
        long value = sign;
        for (int i = 0; i < length; i++) {
            value = value << Byte.SIZE | in.readByte();
        }
        return value;
    }

    private static BigDecimal withFraction(BigDecimal floor, ByteReader in) {
        StringBuilder fraction = new StringBuilder("0.");
        for (int next = in.readByte(); next != END; next = in.readByte()) {
            fraction.append((char) ('0' + next - 1));
        }
        return floor.add(new BigDecimal(fraction.toString()));
    }
}
