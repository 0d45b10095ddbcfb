/** Writes results to a Kafka topic, each refresh in one transaction. */
@NullMarked
package dev.stormfold.bolts.kafka;

import org.jspecify.annotations.NullMarked;
