package dev.stormfold.spouts.interop;

import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.Decoder;
import dev.stormfold.core.input.InputFile;
import dev.stormfold.spouts.LaneSpout;
import dev.stormfold.spouts.SpoutSource;
import java.util.List;

/** The tuples of an ordinary spout, whose fields are the columns. No spout says when it has ended, so this follows. */
public record ForeignSource(ForeignSpout foreign) implements SpoutSource {
    @Override
    public LaneSpout spout(List<Field> columns) {
        return new HostSpout(foreign, columns);
    }

    @Override
    public Decoder decoder(List<Field> columns) {
        return new TupleDecoder(foreign.name(), columns);
    }

    @Override
    public long size() {
        return InputFile.UNKNOWN_SIZE;
    }

    @Override
    public boolean follows() {
        return true;
    }

    /** What a spout holds may be secret, or differ from process to process, so only its class can be told. */
    @Override
    public String identity() {
        return "the streams " + foreign.streams() + " of " + foreign.name();
    }

    @Override
    public int lanes(int cores) {
        return foreign.tasks();
    }
}
