package dev.stormfold.benchmarks;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;

/** A job and the data that it reads. */
public enum Workload {
    WORDS("words", "txt", 50_000_000, "256m"),
    PRODUCTS("products", "csv", 20_000_000, "256m"),
    MARKS("marks", "csv", 20_000_000, "1g"),
    /** Measures start-up, so it has eight rows at every scale. */
    TINY("products", "csv", 8, "256m");

    private static final long SEED = 1;

    /** Names a file in {@code benchmarks/jobs}, and the same job in each peer. */
    public final String job;

    /** The {@code -Xmx} that Stormfold promises to fit in at full size. */
    final String smallHeap;

    private final String extension;
    private final int fullSize;

    Workload(String job, String extension, int fullSize, String smallHeap) {
        this.job = job;
        this.extension = extension;
        this.fullSize = fullSize;
        this.smallHeap = smallHeap;
    }

    /** Returns the number of words or rows. */
    public int size(double scale) {
        return this == TINY ? fullSize : Math.max(1, Math.toIntExact(Math.round(fullSize * scale)));
    }

    /** Returns the input file, generating it unless {@code directory} has it from an earlier run. */
    Path input(Path directory, double scale) throws IOException {
        int size = size(scale);
        Path file = directory.resolve(this + "-" + size + "." + extension);
        if (Files.exists(file)) {
            return file;
        }
        Files.createDirectories(directory);
        // Written aside, so that an interrupted run leaves no short file for the next one to trust.
        Path partial = directory.resolve(file.getFileName() + ".part");
        // Random's sequence is fixed by its specification, so the bytes are the same on every JDK.
        Random random = new Random(SEED);
        try (Writer out = Files.newBufferedWriter(partial)) {
            switch (this) {
                case WORDS -> Generators.words(size, random, out);
                case PRODUCTS -> Generators.products(size, random, out);
                case MARKS -> Generators.marks(size, random, out);
                case TINY -> out.write(Generators.EIGHT_PRODUCTS);
            }
        }
        return Files.move(partial, file, ATOMIC_MOVE);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
