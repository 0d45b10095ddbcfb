/** Spouts that send input as numbered chunks, replay them, and keep to a byte budget. */
@NullMarked
package dev.stormfold.spouts;

import org.jspecify.annotations.NullMarked;
