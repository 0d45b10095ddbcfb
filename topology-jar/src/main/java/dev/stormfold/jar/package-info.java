/** The ways into the topology jar for Storm's own tools. */
@NullMarked
package dev.stormfold.jar;

import org.jspecify.annotations.NullMarked;
