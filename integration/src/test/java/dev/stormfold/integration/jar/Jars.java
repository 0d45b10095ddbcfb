package dev.stormfold.integration.jar;

import dev.stormfold.dev.StormCluster;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The jars that this build made, and those of a Storm installation. */
final class Jars {
    static final Path TOPOLOGY = Path.of(System.getProperty("stormfold.topology.jar"));
    static final Path WITH_HADOOP = Path.of(System.getProperty("stormfold.topology.hdfs.jar"));

    private Jars() {}

    /** Storm's {@code lib-worker}. */
    static List<Path> worker() throws IOException, URISyntaxException {
        return listed("worker.classpath");
    }

    /** Storm's {@code lib}. */
    static List<Path> daemon() throws IOException, URISyntaxException {
        return listed("daemon.classpath");
    }

    private static List<Path> listed(String name) throws IOException, URISyntaxException {
        String jars = Files.readString(placeOf(StormCluster.class).resolveSibling(name));
        return Stream.of(jars.split(File.pathSeparator, -1)).map(Path::of).toList();
    }

    static Path placeOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    static List<String> names(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();
        }
    }

    /** The files whose names match. */
    static Map<String, byte[]> read(Path jar, String pattern) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (String name : names(jar)) {
                if (name.matches(pattern)) {
                    try (InputStream in = zip.getInputStream(zip.getEntry(name))) {
                        files.put(name, in.readAllBytes());
                    }
                }
            }
        }
        return files;
    }
}
