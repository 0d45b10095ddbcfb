/** Measures jobs that follow their input: throughput beside peers, latency, idling, a soak and recovery. */
@NullMarked
package dev.stormfold.benchmarks.streams;

import org.jspecify.annotations.NullMarked;
