/** Bolts that map, reduce, publish and print: thin shells over the engine. */
@NullMarked
package dev.stormfold.bolts;

import org.jspecify.annotations.NullMarked;
