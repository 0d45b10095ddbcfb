/** HDFS as a place for input, output and state. */
@NullMarked
package dev.stormfold.hdfs;

import org.jspecify.annotations.NullMarked;
