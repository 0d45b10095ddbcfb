/** Runs a job in one thread, with seeded faults, for tests. */
@NullMarked
package dev.stormfold.topologies.testing;

import org.jspecify.annotations.NullMarked;
