/** Where files live: on a disk that is mounted here, or in a file system that a URI names. */
@NullMarked
package dev.stormfold.core.storage;

import org.jspecify.annotations.NullMarked;
