/** Reads a job file, checks it and makes a plan of it. */
@NullMarked
package dev.stormfold.config;

import org.jspecify.annotations.NullMarked;
