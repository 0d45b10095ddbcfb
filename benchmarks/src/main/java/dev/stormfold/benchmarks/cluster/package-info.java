/** Measures jobs on a real cluster: throughput beside plain Storm, recovery, and what grows with the workers. */
@NullMarked
package dev.stormfold.benchmarks.cluster;

import org.jspecify.annotations.NullMarked;
