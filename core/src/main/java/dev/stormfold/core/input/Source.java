package dev.stormfold.core.input;

import java.io.Serializable;
import java.util.List;

/** Where a job's rows come from. Every column of a source is untyped text. */
public sealed interface Source extends Serializable {
    /** Files, read in order. */
    record Files(List<InputFile> files, ReadOptions options) implements Source {
        public Files {
            files = List.copyOf(files);
        }
    }

    /** One column, {@code n}, from 0 up to but not including the count. */
    record Counter(long count) implements Source {
        public static final String COLUMN = "n";
    }
}
