/** How the workers and the clients of a job on a cluster talk to each other, through its state directory. */
@NullMarked
package dev.stormfold.core.board;

import org.jspecify.annotations.NullMarked;
