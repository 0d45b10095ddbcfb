/** Finds input, cuts it into chunks of whole records, and decodes those into batches. */
@NullMarked
package dev.stormfold.core.input;

import org.jspecify.annotations.NullMarked;
