package dev.stormfold.core.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.Hints;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Printer;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Field;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Lays out rows for a terminal: text to the left, numbers to the right, and no character that could steer it. */
final class Table {
    /** Past this, nobody is reading, and the rest of the result would only push its start out of reach. */
    static final int MOST_ROWS = 1000;

    private static final int WIDEST_PADDING = 80;

    private Table() {}

    /** The columns hold the first {@code shown} of {@code total} rows. */
    static String render(List<Field> fields, List<Column> columns, int shown, long total) {
        List<StringBuilder> lines = new ArrayList<>();
        for (int i = 0; i < shown + 2; i++) {
            lines.add(new StringBuilder());
        }
        for (int i = 0; i < fields.size(); i++) {
            List<String> cells = cells(fields.get(i), columns.get(i), shown);
            int width = Math.min(
                    WIDEST_PADDING, cells.stream().mapToInt(Table::width).max().orElse(0));
            cells.add(1, "─".repeat(width));
            boolean right = fields.get(i).type().kind() == Type.Kind.NUMBER;
            for (int line = 0; line < cells.size(); line++) {
                String cell = cells.get(line);
                String padding = " ".repeat(Math.max(0, width - width(cell)));
                lines.get(line).append(i == 0 ? "" : "  ").append(right ? padding + cell : cell + padding);
            }
        }
        StringBuilder table = new StringBuilder();
        lines.forEach(line -> table.append(line.toString().stripTrailing()).append('\n'));
        if (total > shown) {
            table.append(String.format(
                    Locale.ROOT, "… and %,d more. Use --output or a pipe for all the rows.\n", total - shown));
        }
        return table.toString();
    }

    private static List<String> cells(Field field, Column column, int rows) {
        List<String> cells = new ArrayList<>(List.of(Hints.printable(field.name())));
        for (int row = 0; row < rows; row++) {
            ByteWriter text = new ByteWriter();
            Printer.print(field.type(), column, row, text);
            cells.add(Hints.printable(new String(text.array(), 0, text.size(), UTF_8)));
        }
        return cells;
    }

    private static int width(String text) {
        return text.codePoints().map(Table::width).sum();
    }

    /** The cells that terminals give a character. */
    private static int width(int character) {
        int type = Character.getType(character);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        boolean wide = character >= 0x1100
                && (UnicodeScript.of(character) == UnicodeScript.HANGUL
                        || (character >= 0x2E80 && character < 0xA4D0)
                        || Character.isIdeographic(character)
                        || (character >= 0xFF01 && character <= 0xFF60)
                        || (character >= 0x1F300 && character < 0x1FB00));
        return wide ? 2 : 1;
    }
}
