/** Expressions, evaluated a batch of rows at a time. */
@NullMarked
package dev.stormfold.core.expression;

import org.jspecify.annotations.NullMarked;
