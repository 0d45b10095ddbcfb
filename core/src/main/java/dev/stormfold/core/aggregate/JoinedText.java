package dev.stormfold.core.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.ListColumn;
import dev.stormfold.core.column.Printer;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;

/** The elements of a list that are not null, as one text. It is null when there are none. */
public record JoinedText(Expression list, String separator) implements Expression {
    @Override
    public Type type() {
        return Type.TEXT;
    }

    @Override
    public Column compute(Batch batch) {
        ListColumn lists = (ListColumn) batch.get(list);
        byte[] between = separator.getBytes(UTF_8);
        TextColumn.Builder texts = new TextColumn.Builder(batch.size());
        ByteWriter text = new ByteWriter();
        for (int row = 0; row < batch.size(); row++) {
            text.clear();
            boolean any = false;
            for (int at = lists.start(row); at < lists.end(row); at++) {
                if (!lists.elements().isNull(at)) {
                    text.write(between, 0, any ? between.length : 0);
                    Printer.print(list.type().element(), lists.elements(), at, text);
                    any = true;
                }
            }
            if (any) {
                texts.add(new String(text.array(), 0, text.size(), UTF_8));
            } else {
                texts.addNull();
            }
        }
        return texts.build();
    }
}
