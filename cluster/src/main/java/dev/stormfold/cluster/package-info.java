/** Submits jobs to Nimbus, and watches them there. */
@NullMarked
package dev.stormfold.cluster;

import org.jspecify.annotations.NullMarked;
