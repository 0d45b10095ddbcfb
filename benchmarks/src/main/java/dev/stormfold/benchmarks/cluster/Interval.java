package dev.stormfold.benchmarks.cluster;

/** What a job did between two readings. */
record Interval(Reading start, Reading end) {
    long count(String name) {
        return end.sum(name) - start.sum(name);
    }

    long saves() {
        return end.saves() - start.saves();
    }

    double seconds() {
        return (end.nanos() - start.nanos()) / 1e9;
    }
}
