package dev.stormfold.core.engine;

/** Tells a shard of an earlier round how many of its pages a receiver has. If that is lost, the pages come again. */
public interface Confirmer {
    /** With {@code again}, the receiver may have lost pages that it had confirmed, and wants those after these. */
    void confirm(Edge edge, int shard, int receiver, long pages, boolean again);
}
