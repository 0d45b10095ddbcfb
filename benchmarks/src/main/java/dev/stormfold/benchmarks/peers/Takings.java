package dev.stormfold.benchmarks.peers;

/** The accumulator of one store in one window. Public and mutable, so that Flink serializes it field by field. */
public final class Takings {
    public long count;
    public long cents;

    Takings add(Sale sale) {
        count++;
        cents += sale.cents;
        return this;
    }

    Takings merge(Takings other) {
        count += other.count;
        cents += other.cents;
        return this;
    }
}
