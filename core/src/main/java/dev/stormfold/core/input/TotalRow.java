package dev.stormfold.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;

/** What to do with a last row such as {@code Total,,51.30}, which would double every sum if it were read as data. */
public enum TotalRow {
    /** Stop the job, since "Total" may also be somebody's name. */
    REFUSE,
    SKIP,
    KEEP;

    private static final int LONGEST = 4096;
    private static final String LABELS = "(?:grand |sub-? ?)?totals?|sum|summe|gesamt(?:summe|ergebnis)?|totale|totaal"
            + "|total g[eé]n[eé]ral|(?:genel )?toplam|(?:общий )?итого?|всего|(?:সর্ব)?মোট|合计|总计|合計";

    /** A label, with no other letter in the row and a digit after it. */
    private static final Pattern ROW = Pattern.compile("(?iu)[^\\pL\\pN]*+(?:" + LABELS + ")[^\\pL\\pN]++\\pN\\PL*+");

    /** Where the last of these records that is not blank starts, if it looks like a total. Otherwise {@code to}. */
    static int find(byte[] bytes, int from, int to, Layout layout) {
        int end = to;
        while (end > from && isFiller(bytes[end - 1], layout)) {
            end--;
        }
        int start = end;
        while (start > from && bytes[start - 1] != '\n' && bytes[start - 1] != '\r') {
            if (end - --start > LONGEST) {
                return to;
            }
        }
        boolean found =
                ROW.matcher(new String(bytes, start, end - start, UTF_8)).matches()
                        && layout.cutter().startsRecord(bytes, from, start);
        return found ? start : to;
    }

    private static boolean isFiller(byte b, Layout layout) {
        return (b & 0xFF) <= ' ' || b == '"' || b == layout.separator();
    }
}
