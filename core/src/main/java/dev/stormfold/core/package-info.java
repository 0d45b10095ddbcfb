/** Errors, as users see them. */
@NullMarked
package dev.stormfold.core;

import org.jspecify.annotations.NullMarked;
