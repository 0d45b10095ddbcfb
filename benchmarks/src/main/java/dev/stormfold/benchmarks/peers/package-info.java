/** The benchmark's jobs on other engines, each a program that takes {@code JOB INPUT OUTPUT}. */
@NullMarked
package dev.stormfold.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
