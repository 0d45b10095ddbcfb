/** Aggregates that fold the values of many groups side by side. */
@NullMarked
package dev.stormfold.core.aggregate;

import org.jspecify.annotations.NullMarked;
