package com.example.sales;

import dev.stormfold.cluster.Cluster;
import dev.stormfold.core.run.Summary;
import dev.stormfold.local.LocalRunner;
import dev.stormfold.topologies.Job;

/** Runs the job in this JVM, or with a state directory on a cluster. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        if (arguments.length < 2 || arguments.length > 4) {
            System.err.println("usage: INPUT OUTPUT [STATE [NIMBUS]]");
            System.exit(2);
        }
        Job job = Sales.job(arguments[0], arguments[1]);
        Summary summary;
        if (arguments.length == 2) {
            summary = LocalRunner.run(job);
        } else {
            // The jar that it uploads is the one in the system property storm.jar.
            Cluster cluster = arguments.length == 4 ? Cluster.at(arguments[3]) : Cluster.configured();
            summary = cluster.submit(job.state(arguments[2])).await();
        }
        System.out.println(summary.read() + " rows read");
    }
}
