/** Hands a job's results to other people's code. */
@NullMarked
package dev.stormfold.bolts.interop;

import org.jspecify.annotations.NullMarked;
