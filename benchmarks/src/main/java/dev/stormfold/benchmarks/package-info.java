/** Generates workloads, times engines on them as whole processes, and checks that their results agree. */
@NullMarked
package dev.stormfold.benchmarks;

import org.jspecify.annotations.NullMarked;
