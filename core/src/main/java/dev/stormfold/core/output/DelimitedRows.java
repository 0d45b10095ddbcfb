package dev.stormfold.core.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.ListColumn;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.NumberText;
import dev.stormfold.core.column.Printer;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Field;
import java.util.List;

/** CSV and TSV, written straight from the columns' bytes. Null is an empty cell, and empty text is {@code ""}. */
public final class DelimitedRows implements RowFormat {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    private final List<Field> fields;
    private final char separator;
    private final boolean guarding;
    private final ByteWriter scratch = new ByteWriter();
    private long guarded;

    public DelimitedRows(List<Field> fields, char separator, boolean guarding) {
        this.fields = fields;
        this.separator = separator;
        this.guarding = guarding;
    }

    @Override
    public void writeHeader(ByteWriter out) {
        for (int i = 0; i < fields.size(); i++) {
            byte[] name = fields.get(i).name().getBytes(UTF_8);
            writeText(name, 0, name.length, out);
            out.writeByte(i + 1 < fields.size() ? separator : '\n');
        }
    }

    @Override
    public void writeRow(List<Column> columns, int row, ByteWriter out) {
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Type type = fields.get(i).type();
            if (column.isNull(row)) {
                if (columns.size() == 1) {
                    // Readers skip a blank line.
                    writeText(scratch.array(), 0, 0, out);
                }
            } else if (column instanceof TextColumn text) {
                writeText(text.bytes(), text.start(row), text.end(row), out);
            } else if (column instanceof ListColumn) {
                scratch.clear();
                Printer.print(type, column, row, scratch);
                writeText(scratch.array(), 0, scratch.size(), out);
            } else {
                Printer.print(type, column, row, out);
            }
            out.writeByte(i + 1 < columns.size() ? separator : '\n');
        }
    }

    @Override
    public long guarded() {
        return guarded;
    }

    private void writeText(byte[] text, int from, int to, ByteWriter out) {
        boolean guard = guarding && isFormula(text, from, to);
        if (!guard && !needsQuotes(text, from, to)) {
            out.write(text, from, to);
            return;
        }
        out.writeByte('"');
        if (guard) {
            out.writeByte('\'');
            guarded++;
        }
        for (int at = from; at < to; at++) {
            out.writeByte(text[at]);
            if (text[at] == '"') {
                out.writeByte('"');
            }
        }
        out.writeByte('"');
    }

    private boolean needsQuotes(byte[] text, int from, int to) {
        if (from == to || text[from] == ' ' || text[to - 1] == ' ') {
            return true;
        }
        for (int at = from; at < to; at++) {
            int c = text[at] & 0xFF;
            // Some spreadsheets split a CSV file at semicolons.
            if (c < ' ' || c == '"' || c == separator || (c == ';' && separator == ',')) {
                return true;
            }
        }
        return false;
    }

    private static boolean isFormula(byte[] text, int from, int to) {
        int first = from;
        while (first < to && text[first] == ' ') {
            first++;
        }
        return to - first > 1
                && FORMULA_STARTS.indexOf(text[first]) >= 0
                && !NumberText.parse(text, first, to, new NumberColumn(1), 0);
    }
}
