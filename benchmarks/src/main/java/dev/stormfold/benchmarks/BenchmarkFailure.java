package dev.stormfold.benchmarks;

/** A failed process or a wrong result: the figures would mean nothing. */
public final class BenchmarkFailure extends RuntimeException {
    public BenchmarkFailure(String message) {
        super(message);
    }
}
