/** Values of one type for many rows, and their text and binary forms. */
@NullMarked
package dev.stormfold.core.column;

import org.jspecify.annotations.NullMarked;
