/** Runs a job in this JVM. Start at {@link dev.stormfold.local.LocalRunner}. */
@NullMarked
package dev.stormfold.local;

import org.jspecify.annotations.NullMarked;
