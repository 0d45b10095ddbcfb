/** Gap-free numbered runs of messages, and what makes each one count exactly once. */
@NullMarked
package dev.stormfold.core.lane;

import org.jspecify.annotations.NullMarked;
