/** Formats result rows, and publishes them whole or not at all. */
@NullMarked
package dev.stormfold.core.output;

import org.jspecify.annotations.NullMarked;
