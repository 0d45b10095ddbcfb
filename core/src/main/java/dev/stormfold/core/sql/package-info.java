/** Turns SQL text into expressions. */
@NullMarked
package dev.stormfold.core.sql;

import org.jspecify.annotations.NullMarked;
