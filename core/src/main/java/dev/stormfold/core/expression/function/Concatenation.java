package dev.stormfold.core.expression.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Operation;
import java.util.Arrays;

/** Joins texts. */
final class Concatenation extends Operation {
    enum Nulls {
        /** As {@code ||}: any null makes the whole null. */
        SPREAD,
        /** As {@code concat}. */
        SKIPPED,
        /** As {@code concat_ws}: nulls are skipped, and the first operand goes between the others. */
        SEPARATED
    }

    private final Nulls nulls;

    Concatenation(Nulls nulls, Expression[] texts) {
        super(Type.TEXT, texts);
        this.nulls = nulls;
    }

    /** {@code a || b || c} is one pass. */
    static Expression chain(Expression left, Expression right) {
        if (left instanceof Concatenation earlier && earlier.nulls == Nulls.SPREAD) {
            Expression[] texts = Arrays.copyOf(earlier.operands, earlier.operands.length + 1);
            texts[texts.length - 1] = right;
            return new Concatenation(Nulls.SPREAD, texts);
        }
        return new Concatenation(Nulls.SPREAD, new Expression[] {left, right});
    }

    @Override
    public Column compute(Batch batch) {
        Column[] columns = columns(batch);
        TextColumn.Builder result = new TextColumn.Builder(batch.size());
        ByteWriter joined = new ByteWriter();
        for (int row = 0; row < batch.size(); row++) {
            if (nulls == Nulls.SPREAD
                    ? anyNull(columns, row)
                    : nulls == Nulls.SEPARATED && columns[0].isNull(row & mask(0))) {
                result.addNull();
                continue;
            }
            joined.clear();
            boolean mayCompose = join(columns, row, joined);
            if (joined.size() > Growth.LONGEST) {
                reject(batch, row, "the joined text would be longer than 16 MiB");
                result.addNull();
            } else if (mayCompose) {
                result.add(new String(joined.array(), 0, joined.size(), UTF_8));
            } else {
                result.add(joined.array(), 0, joined.size());
            }
        }
        return result.build();
    }

    private boolean join(Column[] columns, int row, ByteWriter out) {
        boolean mayCompose = false;
        boolean separate = false;
        for (int i = nulls == Nulls.SEPARATED ? 1 : 0; i < columns.length && out.size() <= Growth.LONGEST; i++) {
            if (!columns[i].isNull(row & mask(i))) {
                mayCompose |= separate && append((TextColumn) columns[0], row & mask(0), out);
                mayCompose |= append((TextColumn) columns[i], row & mask(i), out);
                separate = nulls == Nulls.SEPARATED;
            }
        }
        return mayCompose;
    }

    /** Returns whether the text starts with a mark or a Hangul letter, which NFC may merge with what came before. */
    private static boolean append(TextColumn text, int row, ByteWriter out) {
        int start = text.start(row);
        out.write(text.bytes(), start, text.end(row));
        if (start == text.end(row) || text.bytes()[start] >= 0) {
            return false;
        }
        int first = Unicode.codePoint(text.bytes(), start);
        return Unicode.isMark(first) || (first >= 0x1100 && first < 0x1200);
    }
}
