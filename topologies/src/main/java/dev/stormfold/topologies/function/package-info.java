/** The lambdas that jobs are written with. They travel to workers, so they are serializable. */
@NullMarked
package dev.stormfold.topologies.function;

import org.jspecify.annotations.NullMarked;
