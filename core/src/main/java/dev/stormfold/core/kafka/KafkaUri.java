package dev.stormfold.core.kafka;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code kafka://HOST:PORT[,HOST:PORT]/TOPIC[,TOPIC]}, taken apart.
 *
 * @param topics perhaps none. They may hold {@code *}
 */
public record KafkaUri(String servers, List<String> topics) {
    public static final String SCHEME = "kafka://";

    private static final String FORM = "\nWrite it as kafka://HOST:PORT/TOPIC.";
    private static final Pattern SERVER = Pattern.compile("([\\w.-]+|\\[[\\w:.%]+]):([1-9]\\d{0,4})");
    private static final Pattern TOPIC = Pattern.compile("[\\w.*-]{1,249}");
    private static final int LAST_PORT = 65_535;

    public static KafkaUri parse(String uri) {
        // What stands by these marks may be a password, so it is not repeated.
        if (uri.contains("@") || uri.contains("?") || uri.contains("=")) {
            throw JobException.invalid(
                    "a Kafka address takes no user, password or options\nGive them as properties of the client.");
        }
        if (!uri.startsWith(SCHEME)) {
            throw JobException.invalid(Hints.quote(uri) + " is not a Kafka address" + FORM);
        }
        String[] parts = uri.substring(SCHEME.length()).split("/", 2);
        for (String server : parts[0].split(",", -1)) {
            Matcher matcher = SERVER.matcher(server);
            if (!matcher.matches() || Integer.parseInt(matcher.group(2)) > LAST_PORT) {
                throw JobException.invalid(Hints.quote(server) + " is not a broker's host and port" + FORM);
            }
        }
        List<String> topics = parts.length < 2 || parts[1].isEmpty() ? List.of() : List.of(parts[1].split(",", -1));
        for (String topic : topics) {
            if (!TOPIC.matcher(topic).matches()) {
                throw JobException.invalid(Hints.quote(topic) + " is not the name of a topic\n"
                        + "A name has up to 249 ASCII letters, digits, dots, underscores and hyphens.");
            }
        }
        return new KafkaUri(parts[0], topics);
    }

    /** Refuses an address that names no topic. */
    public KafkaUri withSomeTopic() {
        if (topics.isEmpty()) {
            throw JobException.invalid(SCHEME + servers + " names no topic" + FORM);
        }
        return this;
    }
}
