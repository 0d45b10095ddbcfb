package dev.stormfold.integration.jar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.dev.StormCluster;
import dev.stormfold.integration.cluster.SharedCluster;
import dev.stormfold.integration.process.Command;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs what a user would type in a directory. Each must succeed, and returns what it printed. */
record Programs(Path directory) {
    /** For a machine that is busy with other tests. */
    private static final String PATIENT = "stormfold.start.secs%3D150";

    /** {@code storm jar JAR MAIN ARGUMENTS}, with the class path and the properties that Storm's script gives. */
    String stormJar(Path jar, String mainAndArguments) throws Exception {
        return storm("lib-worker/*", PATIENT, jar, mainAndArguments);
    }

    /** The same for Flux, with {@code --storm-server-classpath}, one {@code -c}, and Flux in {@code STORM_EXT_CLASSPATH}. */
    String flux(Path jar, String option, String file) throws Exception {
        String libraries = "lib/*" + File.pathSeparator + Jars.placeOf(FluxStandIn.class);
        return storm(libraries, option.replace("=", "%3D"), jar, FluxStandIn.class.getName() + " " + file);
    }

    private String storm(String libraries, String options, Path jar, String main) throws Exception {
        StormCluster cluster = SharedCluster.get();
        Path home = cluster.logs().getParent();
        List<String> words = new ArrayList<>(List.of(
                "-Ddaemon.name=",
                "-Dstorm.options=" + options,
                "-Dstorm.home=" + home,
                "-Dstorm.log.dir=" + cluster.logs(),
                "-Dstorm.conf.file=",
                "-Dstorm.jar=" + jar,
                "-Dstorm.dependency.jars=",
                "-Dstorm.dependency.artifacts={}",
                "-cp",
                String.join(
                        File.pathSeparator,
                        home + "/" + libraries,
                        jar + "",
                        cluster.stormYaml().getParent() + "")));
        words.addAll(List.of(main.split(" ", -1)));
        return java(words);
    }

    String java(List<String> arguments) throws Exception {
        List<String> words = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        words.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        words.addAll(arguments);
        return run(words);
    }

    /** A command about the shared cluster. */
    String stormfold(String line) throws Exception {
        try (Command command =
                Command.of(directory, line + " --nimbus " + SharedCluster.get().nimbus())) {
            return command.ends(0).out() + command.err();
        }
    }

    String run(List<String> words) throws Exception {
        Path printed = Files.createTempFile(directory, "printed", ".txt");
        ProcessBuilder builder = new ProcessBuilder(words).directory(directory.toFile());
        builder.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        Process process = builder.redirectErrorStream(true)
                .redirectOutput(printed.toFile())
                .start();
        try {
            int exit = process.waitFor();
            assertThat(exit).as(Files.readString(printed)).isZero();
            return Files.readString(printed);
        } finally {
            process.destroyForcibly();
        }
    }
}
