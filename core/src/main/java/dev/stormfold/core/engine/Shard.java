package dev.stormfold.core.engine;

import dev.stormfold.core.JobException;
import dev.stormfold.core.lane.Inbox;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.lane.Outbox;
import dev.stormfold.core.output.RowFormat;
import dev.stormfold.core.run.Counts;
import dev.stormfold.core.run.Tuning;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One share of a stage's keys. It merges partials until every lane has ended, and then sends its result as a lane of
 * pages, keeping each page until all its receivers have confirmed it.
 */
public final class Shard {
    private final Round round;
    private final RowFormat format;
    private final int pageBytes;
    private final Groups groups;
    private final Backlog backlog;
    private final Inbox inbox;
    private final Outbox outbox;
    private final long[] confirmed;
    private final BitSet ended = new BitSet();
    private Ledger ledger = new Ledger();
    private @Nullable Results results;
    private @Nullable String failure;
    private int failedLane = Integer.MAX_VALUE;
    private long settledAtLastTick = -1;

    /** Its pages go to this many receivers: the shards of the next stage, or the one sink. */
    public Shard(Round round, int number, RowFormat format, int receivers, Tuning tuning) {
        this.round = round;
        this.format = format;
        pageBytes = tuning.pageBytes();
        groups = new Groups(round.stage(), round.sections());
        backlog = new Backlog(groups, round.sections(), 2 * tuning.budgetBytes());
        inbox = new Inbox(round.lanes(), this::take);
        outbox = new Outbox(number, tuning.budgetBytes(), tuning.mostInFlight());
        confirmed = new long[receivers];
    }

    public Inbox inbox() {
        return inbox;
    }

    private void take(Message partial) {
        if (partial.lane() >= failedLane) {
            return;
        }
        ended.set(partial.lane(), partial.last());
        ledger.add(partial.head());
        if (ledger.failure() != null) {
            failedLane = partial.lane();
            failure = ledger.failure();
            ledger = new Ledger();
        }
        // Lanes are in the order of the input, so an earlier one that has not ended may yet have an earlier bad row.
        if (failure != null && ended.nextClearBit(0) >= failedLane) {
            throw JobException.failed(failure);
        }
        backlog.add(partial.body());
    }

    /** Notes that a receiver has taken this many pages. */
    public void confirm(int receiver, long pages) {
        confirmed[receiver] = Math.max(confirmed[receiver], pages);
        long byAll = Arrays.stream(confirmed).min().orElseThrow();
        while (outbox.settled() < byAll) {
            outbox.confirm(outbox.settled());
        }
    }

    /** Called at intervals. Pages are sent again if a whole interval has gone by with none confirmed. */
    public void tick() {
        if (outbox.settled() == settledAtLastTick) {
            outbox.allTimedOut();
        }
        settledAtLastTick = outbox.settled();
    }

    /** The next page to send, if any may be sent now. */
    public @Nullable Message nextPage() {
        Message replay = outbox.nextReplay();
        if (replay != null || !outbox.hasRoom()) {
            return replay;
        }
        if (!inbox.isComplete()) {
            // Bad rows go ahead in pages of their own, so that they do not pile up here.
            return ledger.rejects().isEmpty() ? null : send(new byte[0], false);
        }
        Results rows = results != null ? results : startResults();
        byte[] body = rows.nextPage(pageBytes);
        return send(body, rows.isDone());
    }

    private Results startResults() {
        backlog.merge();
        if (round.stage().keys().isEmpty()) {
            groups.addGroupOfAll();
        }
        ledger.count(round.index(), Counts.ofReduce(backlog.pairs(), groups.size()));
        results = new Results(round.stage(), groups, format);
        return results;
    }

    private Message send(byte[] body, boolean last) {
        byte[] head = ledger.toBytes();
        ledger = new Ledger();
        return outbox.add(head, body, last);
    }
}
