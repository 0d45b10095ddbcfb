package dev.stormfold.bolts.kafka;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Secret;
import dev.stormfold.core.kafka.Brokers;
import dev.stormfold.core.kafka.KafkaUri;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.RowSink;
import dev.stormfold.core.output.Schema;
import dev.stormfold.core.run.Run;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;

/**
 * A Kafka topic as a job's output. A row is a JSON object, keyed by a JSON object of its window and key, and a deletion is
 * a tombstone. A reader with {@code isolation.level=read_committed} sees each refresh once and whole, through any crash.
 */
public final class KafkaOutput implements Output.External {
    private final Brokers brokers;
    private final String topic;

    private KafkaOutput(Brokers brokers, String topic) {
        this.brokers = brokers;
        this.topic = topic;
    }

    /** Writes to {@code kafka://HOST:PORT[,HOST:PORT]/TOPIC}. */
    public static KafkaOutput of(String uri) {
        KafkaUri parts = KafkaUri.parse(uri).withSomeTopic();
        if (parts.topics().size() > 1 || parts.topics().get(0).contains("*")) {
            throw JobException.invalid("an output is one topic, not " + String.join(",", parts.topics()));
        }
        return new KafkaOutput(
                new Brokers(parts.servers(), Map.of()), parts.topics().get(0));
    }

    /** A copy with any property of Kafka's producer set, but for those that exact results depend on. */
    public KafkaOutput property(String name, Secret value) {
        if (name.equals(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG)
                || name.equals(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG)) {
            throw JobException.invalid(name + " cannot be set\nKeys and values are written as JSON.");
        }
        return new KafkaOutput(brokers.with(name, value, Session.FIXED), topic);
    }

    @Override
    public void check(Schema schema, boolean following) {
        if (following && !schema.keyed()) {
            throw JobException.invalid(describe() + " cannot show changes to rows that lack their window or key\n"
                    + "Keep those columns in the result.");
        }
        Session.check(brokers, topic, schema);
    }

    public String topic() {
        return topic;
    }

    /** Asks the brokers. Addresses cannot tell clusters apart, since one has many. */
    public String clusterId(Schema schema) {
        try (Session session = new Session(brokers, topic, schema)) {
            return session.clusterId();
        } catch (KafkaException e) {
            throw brokers.cannot("write " + topic, e);
        }
    }

    @Override
    public RowSink rows(Schema schema, Run run) {
        return new TopicRows(schema, new Transactions(brokers, topic, schema, run), run);
    }

    @Override
    public ChangeSink changes(Schema schema, Run run) {
        return new TopicChanges(schema, new Transactions(brokers, topic, schema, run));
    }

    @Override
    public String describe() {
        return KafkaUri.SCHEME + brokers.servers() + "/" + topic;
    }

    @Override
    public String toString() {
        return describe();
    }
}
