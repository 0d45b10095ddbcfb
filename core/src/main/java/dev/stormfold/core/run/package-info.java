/** One run of a job, as its caller and its components share it. */
@NullMarked
package dev.stormfold.core.run;

import org.jspecify.annotations.NullMarked;
