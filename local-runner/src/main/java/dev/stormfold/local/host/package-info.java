/** Runs any Storm topology inside this JVM, and leaves the JVM as it was. The only user of Storm's internals. */
@NullMarked
package dev.stormfold.local.host;

import org.jspecify.annotations.NullMarked;
