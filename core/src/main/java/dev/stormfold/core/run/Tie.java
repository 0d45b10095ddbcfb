package dev.stormfold.core.run;

/** What ties the run in one worker of a cluster to the rest of its job. */
public interface Tie {
    /** The same in every worker of a submission, and in no other's. */
    long stopMark();

    /** Called before each save. It ends the run if the job is over, which a worker that was frozen has yet to hear. */
    void catchUp();

    /** Says that a task has opened. */
    void opened(Guard task);

    /** Says that Storm is shutting the worker down, which is no failure of the job. */
    void leave();
}
