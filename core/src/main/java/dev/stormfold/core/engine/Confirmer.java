package dev.stormfold.core.engine;

/** Answers a shard of an earlier round about its pages. If an answer is lost, the shard will probe for another. */
public interface Confirmer {
    /** What a receiver says of a number. */
    enum Answer {
        /** It has so many pages. */
        HAS,
        /** It has only so many, though an earlier copy of it may have confirmed more. */
        HAS_ONLY,
        /** It was probed for this page, which never came. */
        LACKS
    }

    void answer(Edge edge, int shard, int receiver, Answer answer, long number);
}
