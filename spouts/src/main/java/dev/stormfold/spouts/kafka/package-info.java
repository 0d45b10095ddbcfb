/** Reads Kafka topics as lanes of chunks, a partition to a track. */
@NullMarked
package dev.stormfold.spouts.kafka;

import org.jspecify.annotations.NullMarked;
