/** Turns a plan into a Storm topology and its settings. */
@NullMarked
package dev.stormfold.topologies.wiring;

import org.jspecify.annotations.NullMarked;
