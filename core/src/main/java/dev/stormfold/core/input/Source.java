package dev.stormfold.core.input;

import java.io.Serializable;
import java.util.List;

/** Where a job's rows come from. The columns of files are untyped text. */
public sealed interface Source extends Serializable {
    /** What the progress of a run counts up to, in bytes or rows, or {@link InputFile#UNKNOWN_SIZE}. */
    long size();

    /** Files, read in order. */
    record Files(List<InputFile> files, ReadOptions options) implements Source {
        public Files {
            files = List.copyOf(files);
        }

        @Override
        public long size() {
            long total = 0;
            for (InputFile file : files) {
                if (file.size() == InputFile.UNKNOWN_SIZE) {
                    return InputFile.UNKNOWN_SIZE;
                }
                total += file.size();
            }
            return total;
        }
    }

    /** One column, {@code n}, from 0 up to but not including the count. */
    record Counter(long count) implements Source {
        public static final String COLUMN = "n";

        @Override
        public long size() {
            return count;
        }
    }
}
