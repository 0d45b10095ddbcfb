/** Binds Java types and lambdas to the engine's columns and expressions. Internal: programs do not use it. */
@NullMarked
package dev.stormfold.topologies.binding;

import org.jspecify.annotations.NullMarked;
