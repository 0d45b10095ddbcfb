package dev.stormfold.bolts;

import dev.stormfold.core.engine.Publisher;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.run.Run;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;

/** Merges the pages of every shard into one sorted result and publishes it whole. It must have one task. */
public final class SinkBolt extends GuardedBolt {
    private final Publisher.Target target;

    public SinkBolt(Publisher.Target target) {
        this.target = target;
    }

    @Override
    Task start(Map<String, Object> settings, Run run, OutputCollector collector) {
        Publisher publisher = new Publisher(target, run, (shard, pages) -> Streams.confirm(collector, shard, 0, pages));
        return page -> {
            publisher.receive(Message.fromValues(page.getValues()));
            collector.ack(page);
        };
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declareConfirmations(declarer);
    }
}
