package dev.stormfold.benchmarks.peers;

import com.hazelcast.config.Config;
import com.hazelcast.config.SerializerConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.jet.aggregate.AggregateOperation;
import com.hazelcast.jet.aggregate.AggregateOperation1;
import com.hazelcast.jet.config.JobConfig;
import com.hazelcast.jet.config.ProcessingGuarantee;
import com.hazelcast.jet.kafka.KafkaSinks;
import com.hazelcast.jet.kafka.KafkaSources;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.WindowDefinition;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.StreamSerializer;
import java.io.IOException;
import java.util.Properties;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Hazelcast Jet, exactly once: two-stage windows on one embedded member, which keeps its snapshots in memory. */
public final class JetKafkaPeer {
    private JetKafkaPeer() {}

    public static void main(String[] args) {
        SalesJob job = SalesJob.of(args);
        Properties consumer = job.consumerProperties();
        consumer.put("key.deserializer", ByteArrayDeserializer.class.getName());
        consumer.put("value.deserializer", ByteArrayDeserializer.class.getName());
        Properties producer = job.producerProperties();
        producer.put("key.serializer", ByteArraySerializer.class.getName());
        producer.put("value.serializer", ByteArraySerializer.class.getName());

        AggregateOperation1<Sale, Takings, Takings> takings = AggregateOperation.withCreate(Takings::new)
                .<Sale>andAccumulate(Takings::add)
                .andCombine(Takings::merge)
                .andExportFinish(sum -> sum);

        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(KafkaSources.<byte[], byte[], Sale>kafka(consumer, record -> Sale.parse(record), job.input()))
                .withTimestamps(sale -> sale.millis, SalesJob.LATENESS.toMillis())
                .setLocalParallelism(SalesJob.CORES)
                .groupingKey(sale -> sale.store)
                .window(WindowDefinition.tumbling(SalesJob.WINDOW.toMillis()))
                .aggregate(takings)
                .writeTo(KafkaSinks.kafka(
                        producer, window -> job.result(window.start(), window.key(), window.result())));

        Config config = JetPeer.config();
        config.getSerializationConfig()
                .addSerializerConfig(
                        new SerializerConfig().setTypeClass(Takings.class).setImplementation(new TakingsSerializer()));
        JobConfig exactlyOnce = new JobConfig()
                .setProcessingGuarantee(ProcessingGuarantee.EXACTLY_ONCE)
                .setSnapshotIntervalMillis(SalesJob.COMMIT_INTERVAL.toMillis())
                .setSuspendOnFailure(false)
                .setMetricsEnabled(false);
        Hazelcast.newHazelcastInstance(config)
                .getJet()
                .newJob(pipeline, exactlyOnce)
                .join();
    }

    private static final class TakingsSerializer implements StreamSerializer<Takings> {
        @Override
        public int getTypeId() {
            return 2;
        }

        @Override
        public void write(ObjectDataOutput out, Takings takings) throws IOException {
            out.writeLong(takings.count);
            out.writeLong(takings.cents);
        }

        @Override
        public Takings read(ObjectDataInput in) throws IOException {
            Takings takings = new Takings();
            takings.count = in.readLong();
            takings.cents = in.readLong();
            return takings;
        }
    }
}
