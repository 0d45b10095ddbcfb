package dev.stormfold.core.lane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.plan.Parallelism;
import dev.stormfold.core.run.Tuning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LaneTest {
    private static final byte[] NONE = {};

    @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 200)
    void anInboxAppliesOnceAndInOrderAndAnswersEveryCopyAfterwards(@ForAll long seed) {
        Random random = new Random(seed);
        int length = 1 + random.nextInt(10);
        List<Message> copies = new ArrayList<>();
        for (int i = 0; i < 2 * length; i++) {
            copies.addAll(Collections.nCopies(
                    1 + random.nextInt(3), new Message(i % 2, i / 2, 0, i / 2 == length - 1, 0, NONE, NONE)));
        }
        Collections.shuffle(copies, random);
        List<List<Long>> applied = List.of(new ArrayList<>(), new ArrayList<>());
        List<Boolean> answers = new ArrayList<>();
        Inbox inbox = new Inbox(
                2, message -> true, message -> applied.get(message.lane()).add(message.number()));

        for (Message copy : copies) {
            inbox.offer(copy, () -> answers.add(applied.get(copy.lane()).contains(copy.number())));
            assertThat(inbox.isComplete())
                    .isEqualTo(applied.get(0).size() + applied.get(1).size() == 2 * length);
        }

        assertThat(applied).containsOnly(LongStream.range(0, length).boxed().toList());
        assertThat(answers).hasSameSizeAs(copies).containsOnly(true);
    }

    @Test
    void anInboxThatIsBehindWhatWasConfirmedFails() {
        assertThatThrownBy(() -> new Inbox(1, message -> true, message -> {})
                        .offer(new Message(0, 5, 3, false, 0, NONE, NONE), () -> {}))
                .hasMessageContaining("lost what it had received");
    }

    @Test
    void aMessageHoldsBudgetUntilAllBeforeItAreConfirmed() {
        Outbox outbox = new Outbox(0, 30, 256);
        assertThat(fill(outbox)).isEqualTo(3);

        outbox.confirm(1);
        assertThat(fill(outbox)).isZero();
        outbox.confirm(0);
        outbox.confirm(0);
        assertThat(fill(outbox)).isEqualTo(2);
    }

    @Test
    void replaysGoLowestFirstAndNeedNoRoom() {
        Outbox outbox = new Outbox(0, 50, 256);
        fill(outbox);
        outbox.confirm(2);
        outbox.doubt();
        assertThat(probes(outbox)).containsExactly(0L);
        outbox.confirm(0);
        assertThat(probes(outbox)).containsExactly(1L, 3L, 4L);
        LongStream.of(4, 2, 3, 1, 4).forEach(outbox::lacked);
        outbox.confirm(3);

        assertThat(outbox.poll().number()).isEqualTo(1);
        assertThat(outbox.poll().number()).isEqualTo(4);
        assertThat(outbox.poll()).isNull();
    }

    @Test
    void lossesInOneFlightHalveItOnce() {
        Outbox outbox = new Outbox(0, 160, 256);
        fill(outbox);
        outbox.doubt();
        probes(outbox);
        outbox.lacked(0);
        outbox.poll();
        probes(outbox);

        // The window falls to 8 and gains one for each confirmation, while the 16 in flight lose one.
        LongStream.range(0, 4).forEach(outbox::confirm);
        outbox.lacked(9);
        outbox.poll();
        assertThat(fill(outbox)).isZero();
        outbox.confirm(4);
        assertThat(fill(outbox)).isEqualTo(2);
    }

    @Test
    void aLongSilenceCostsTwoProbesARoundAndAsksAfterEveryMessage() {
        Outbox outbox = new Outbox(0, 160, 256);
        int inFlight = fill(outbox);
        Set<Long> asked = new HashSet<>();

        for (int round = 0; round < inFlight; round++) {
            outbox.doubt();
            List<Long> probes = probes(outbox);
            assertThat(probes).startsWith(0L).hasSizeLessThanOrEqualTo(2);
            asked.addAll(probes);
        }

        assertThat(asked).hasSize(inFlight);
    }

    @Test
    void aMessageThatManyReceiversLackGoesAgainOnce() {
        Outbox outbox = new Outbox(0, 10, 256);
        fill(outbox);
        outbox.doubt();
        probes(outbox);

        outbox.lacked(0);
        assertThat(outbox.poll().bytes()).isEqualTo(10);
        outbox.lacked(0);

        assertThat(outbox.poll()).isNull();
    }

    @Test
    void aProbeIsAnsweredWithItsMessageAndNeverTakesItsPlace() {
        List<Object> seen = new ArrayList<>();
        Inbox inbox = new Inbox(1, message -> true, message -> seen.add(message.bytes()));
        inbox.offer(new Message(0, 1, 0, false, 0, NONE, new byte[7]), () -> {});

        assertThat(inbox.lacks(Message.probe(0, 0, 0))).isTrue();
        assertThat(inbox.lacks(Message.probe(0, 1, 0))).isFalse();
        inbox.offer(Message.probe(0, 1, 0), () -> seen.add("answer"));
        inbox.offer(new Message(0, 0, 0, false, 0, NONE, new byte[3]), () -> {});

        assertThat(seen).containsExactly(3, 7, "answer");
        assertThat(inbox.lacks(Message.probe(0, 0, 0))).isFalse();
    }

    /** All that it sends now, which must be probes. */
    private static List<Long> probes(Outbox outbox) {
        List<Long> numbers = new ArrayList<>();
        for (Message probe = outbox.poll(); probe != null; probe = outbox.poll()) {
            assertThat(probe.isProbe()).isTrue();
            numbers.add(probe.number());
        }
        return numbers;
    }

    private static int fill(Outbox outbox) {
        int added = 0;
        for (; outbox.hasRoom(); added++) {
            outbox.release(outbox.add(new byte[3], new byte[7], false, 0).number() + 1);
            outbox.poll();
        }
        return added;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 33, 200, Parallelism.LIMIT})
    void lanesOfWeightlessMessagesCannotFillAQueue(int lanes) {
        Tuning tuning = Tuning.of(Map.of(), lanes);
        Outbox outbox = new Outbox(0, tuning.budgetBytes(), tuning.mostInFlight());
        int sent = 0;

        for (; outbox.hasRoom(); sent++) {
            outbox.add(new byte[0], new byte[0], false, 0);
        }

        assertThat(sent * lanes).isBetween(lanes, Tuning.QUEUE_TUPLES / 4);
    }
}
