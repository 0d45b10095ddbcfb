/** What the map, reduce and sink bolts do, with no Storm in it. */
@NullMarked
package dev.stormfold.core.engine;

import org.jspecify.annotations.NullMarked;
