package dev.stormfold.core.input;

import java.io.Serializable;
import java.util.List;

/** What one lane reads of some files. */
public final class Share implements Serializable {
    private final List<Split> splits;
    private final List<String> hosts;

    Share(List<Split> splits, List<String> hosts) {
        this.splits = List.copyOf(splits);
        this.hosts = List.copyOf(hosts);
    }

    List<Split> splits() {
        return splits;
    }

    /** The hosts that have the most of it on their own disks, or none if every host is as near as any other. */
    public List<String> hosts() {
        return hosts;
    }

    /** An empty file, or one of unknown size, counts as a byte. */
    public long bytes() {
        long bytes = 0;
        for (Split split : splits) {
            bytes += Math.max(1, split.bytes());
        }
        return bytes;
    }
}
