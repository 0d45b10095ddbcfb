package dev.stormfold.cluster;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a Nimbus listens. */
record Address(String host, int port) {
    private static final Pattern FORM = Pattern.compile("(?:([\\w.-]+)|\\[([\\p{XDigit}:.]+)])(?::(\\d{1,5}))?");
    private static final int LAST_PORT = 65_535;

    /** Reads {@code HOST[:PORT]}, or several with commas between. One with no port has the next that is given. */
    static List<Address> parse(String text, int defaultPort) {
        Deque<Address> addresses = new ArrayDeque<>();
        String[] parts = text.split(",", -1);
        int port = defaultPort;
        for (int i = parts.length - 1; i >= 0; i--) {
            Matcher form = FORM.matcher(parts[i].strip());
            boolean matches = form.matches();
            port = matches && form.group(3) != null ? Integer.parseInt(form.group(3)) : port;
            if (!matches || port < 1 || port > LAST_PORT) {
                throw JobException.invalid(Hints.quote(text)
                        + " is not the address of a Nimbus\nWrite HOST or HOST:PORT, with commas between several.");
            }
            addresses.addFirst(new Address(form.group(form.group(1) != null ? 1 : 2), port));
        }
        return List.copyOf(addresses);
    }

    @Override
    public String toString() {
        return Hints.printable(host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
