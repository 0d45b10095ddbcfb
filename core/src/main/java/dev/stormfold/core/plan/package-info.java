/** What a job computes, whichever language it was written in. */
@NullMarked
package dev.stormfold.core.plan;

import org.jspecify.annotations.NullMarked;
