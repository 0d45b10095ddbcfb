package dev.stormfold.spouts;

import java.util.Map;
import org.apache.storm.hooks.BaseWorkerHook;
import org.apache.storm.task.WorkerUserContext;

/** Lets spouts see on which hosts tasks run. Storm tells that to a worker's hooks, and leaves it out of a task's context. */
public final class WorkerView extends BaseWorkerHook {
    static final String NAME = "stormfold.worker";

    @Override
    public void start(Map<String, Object> settings, WorkerUserContext context) {
        context.setResource(NAME, context);
    }
}
