/** Adds the columns of a small table to the rows that have its keys. */
@NullMarked
package dev.stormfold.core.lookup;

import org.jspecify.annotations.NullMarked;
