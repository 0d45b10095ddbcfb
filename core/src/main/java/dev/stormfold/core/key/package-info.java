/** Keys as canonical bytes: building, numbering and sorting them. */
@NullMarked
package dev.stormfold.core.key;

import org.jspecify.annotations.NullMarked;
