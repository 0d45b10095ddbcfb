/** Real servers on loopback, for tests and benchmarks. */
@NullMarked
package dev.stormfold.dev;

import org.jspecify.annotations.NullMarked;
