/** The {@code stormfold} command: options in, progress and errors out. */
@NullMarked
package dev.stormfold.cli;

import org.jspecify.annotations.NullMarked;
