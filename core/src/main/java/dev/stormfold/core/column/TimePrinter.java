package dev.stormfold.core.column;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.stormfold.core.bytes.ByteWriter;
import java.time.LocalDate;

/** Prints dates and times in ISO 8601. A fraction of a second has three digits or six, and UTC is {@code Z}. */
final class TimePrinter {
    private static final long SECOND = 1_000_000;
    private static final long DAY = 86_400 * SECOND;

    private TimePrinter() {}

    static void printDate(long day, ByteWriter out) {
        LocalDate date = LocalDate.ofEpochDay(day);
        if (date.getYear() < 0 || date.getYear() > 9999) {
            out.write(date.toString().getBytes(US_ASCII));
            return;
        }
        digits(date.getYear(), 4, out);
        out.writeByte('-');
        digits(date.getMonthValue(), 2, out);
        out.writeByte('-');
        digits(date.getDayOfMonth(), 2, out);
    }

    static void printTime(long instant, ZoneClock clock, ByteWriter out) {
        long offset = clock.offsetAt(instant);
        printDate(Math.floorDiv(instant + offset, DAY), out);
        out.writeByte('T');
        long time = Math.floorMod(instant + offset, DAY);
        clock((int) (time / SECOND), true, out);
        int fraction = (int) (time % SECOND);
        if (fraction != 0) {
            out.writeByte('.');
            digits(fraction % 1000 == 0 ? fraction / 1000 : fraction, fraction % 1000 == 0 ? 3 : 6, out);
        }
        if (offset == 0) {
            out.writeByte('Z');
        } else {
            out.writeByte(offset < 0 ? '-' : '+');
            int seconds = (int) (Math.abs(offset) / SECOND);
            clock(seconds, seconds % 60 != 0, out);
        }
    }

    private static void clock(int seconds, boolean withSeconds, ByteWriter out) {
        digits(seconds / 3600, 2, out);
        out.writeByte(':');
        digits(seconds / 60 % 60, 2, out);
        if (withSeconds) {
            out.writeByte(':');
            digits(seconds % 60, 2, out);
        }
    }

    private static void digits(int value, int width, ByteWriter out) {
        int start = out.extend(width);
        byte[] bytes = out.array();
        int rest = value;
        for (int at = start + width - 1; at >= start; at--) {
            bytes[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
    }
}
