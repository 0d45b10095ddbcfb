/** What Kafka's source and output share: addresses, client properties and the words for failures. */
@NullMarked
package dev.stormfold.core.kafka;

import org.jspecify.annotations.NullMarked;
