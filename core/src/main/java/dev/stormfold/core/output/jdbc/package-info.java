/** Results in a table of SQLite or PostgreSQL. */
@NullMarked
package dev.stormfold.core.output.jdbc;

import org.jspecify.annotations.NullMarked;
