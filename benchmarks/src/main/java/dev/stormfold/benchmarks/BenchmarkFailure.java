package dev.stormfold.benchmarks;

/** A failed process or a wrong result: the figures would mean nothing. */
final class BenchmarkFailure extends RuntimeException {
    BenchmarkFailure(String message) {
        super(message);
    }
}
