/** The groups of a stage: their keys, accumulators and windows, and which of them have changed. */
@NullMarked
package dev.stormfold.core.fold;

import org.jspecify.annotations.NullMarked;
