package dev.stormfold.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The programs that are timed, and how each is started. */
enum Engine {
    STORMFOLD,
    /** Stormfold in the workload's {@link Workload#smallHeap}. */
    STORMFOLD_SMALL,
    JET,
    DUCKDB,
    /** Storm with no acks, which is its quickest, and loses rows if a worker dies. */
    STORM,
    /** Storm with an ack for every tuple, so that a lost one could be replayed. */
    STORM_ACKED;

    static final String HEAP = "6g";
    static final String COLLECTOR = "-XX:+UseParallelGC";

    /** Where things are: the repository, this module's build, and a directory that is deleted afterwards. */
    record Folders(Path root, Path build, Path scratch) {}

    boolean isStorm() {
        return this == STORM || this == STORM_ACKED;
    }

    String heap(Workload workload) {
        return this == STORMFOLD_SMALL ? workload.smallHeap : HEAP;
    }

    ProcessBuilder process(Workload workload, Path input, Path output, Folders folders) throws IOException {
        List<String> flags = List.of("-Xmx" + heap(workload), COLLECTOR);
        List<String> arguments = List.of(workload.job, input.toString(), output.toString());
        return switch (this) {
            case STORMFOLD, STORMFOLD_SMALL -> launcher(flags, workload, input, output, folders.root());
            case JET -> peer(flags, "JetPeer", arguments, folders);
            case DUCKDB -> peer(flags, "DuckDbPeer", arguments, folders);
            case STORM -> peer(flags, "StormPeer", arguments, folders);
            case STORM_ACKED -> peer(flags, "StormPeer$Acked", arguments, folders);
        };
    }

    private static ProcessBuilder launcher(List<String> flags, Workload workload, Path input, Path output, Path root) {
        Path job = root.resolve("benchmarks/jobs/" + workload.job + ".yaml");
        ProcessBuilder process = new ProcessBuilder(root.resolve("stormfold").toString(), "run", job.toString());
        process.command().addAll(List.of("--input", input.toString(), "--output", output.toString()));
        process.environment().put("JAVA_HOME", System.getProperty("java.home"));
        process.environment().put("JAVA_OPTS", String.join(" ", flags));
        return process;
    }

    private ProcessBuilder peer(List<String> flags, String mainClass, List<String> arguments, Folders folders)
            throws IOException {
        String jars = Files.readString(folders.build().resolve((isStorm() ? STORM : this) + ".classpath"));
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        // A peer halts without tidying up.
        command.add("-Djava.io.tmpdir=" + folders.scratch());
        command.addAll(List.of("-cp", folders.build().resolve("classes") + File.pathSeparator + jars));
        command.add("dev.stormfold.benchmarks.peers." + mainClass);
        command.addAll(arguments);
        return new ProcessBuilder(command);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
