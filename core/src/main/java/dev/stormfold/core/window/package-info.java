/** Windows: what a job asks for, and where their edges fall. */
@NullMarked
package dev.stormfold.core.window;

import org.jspecify.annotations.NullMarked;
