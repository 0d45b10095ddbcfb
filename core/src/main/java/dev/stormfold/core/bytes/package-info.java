/** Reading, writing and scanning raw bytes. */
@NullMarked
package dev.stormfold.core.bytes;

import org.jspecify.annotations.NullMarked;
