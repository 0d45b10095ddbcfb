package dev.stormfold.integration.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A socket on which a process waits for others, as Linux tells. */
public record Listener(InetAddress address, int port) {
    /** The TCP sockets on which a process listens, and all its UDP sockets that have no peer. */
    public static List<Listener> allOf(long pid) throws IOException {
        Path process = Path.of("/proc/" + pid);
        Set<String> open = new HashSet<>();
        try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    open.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedSince) {
                    // It listens no more.
                }
            }
        }
        List<Listener> found = new ArrayList<>();
        for (String table : List.of("tcp", "tcp6", "udp", "udp6")) {
            Path file = process.resolve("net").resolve(table);
            for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
                String[] cells = line.strip().split(" +", -1);
                String listening = table.startsWith("tcp") ? "0A" : "07";
                if (cells[3].equals(listening) && open.contains("socket:[" + cells[9] + "]")) {
                    found.add(parse(cells[1]));
                }
            }
        }
        return found;
    }

    /** The kernel prints an address as 32-bit words in the machine's byte order. */
    static Listener parse(String hex) throws IOException {
        int colon = hex.indexOf(':');
        ByteBuffer address = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
        for (int at = 0; at < colon; at += 8) {
            address.putInt(Integer.parseUnsignedInt(hex, at, at + 8, 16));
        }
        return new Listener(InetAddress.getByAddress(address.array()), Integer.parseInt(hex.substring(colon + 1), 16));
    }
}
