/** The spouts at a job's edges with other people's Storm code. */
@NullMarked
package dev.stormfold.spouts.interop;

import org.jspecify.annotations.NullMarked;
