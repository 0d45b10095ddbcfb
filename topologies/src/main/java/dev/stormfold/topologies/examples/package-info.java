/** Topologies that are wired by hand. */
@NullMarked
package dev.stormfold.topologies.examples;

import org.jspecify.annotations.NullMarked;
