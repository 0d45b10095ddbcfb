/** SQL's operators and functions by name. The common ones work on bytes, and the rest on Java objects. */
@NullMarked
package dev.stormfold.core.expression.function;

import org.jspecify.annotations.NullMarked;
