/** What a job keeps on disk, so that it can go on after any stop. */
@NullMarked
package dev.stormfold.core.state;

import org.jspecify.annotations.NullMarked;
