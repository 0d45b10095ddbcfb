/** The typed Java API. Start at {@link dev.stormfold.topologies.Job}. */
@NullMarked
package dev.stormfold.topologies;

import org.jspecify.annotations.NullMarked;
