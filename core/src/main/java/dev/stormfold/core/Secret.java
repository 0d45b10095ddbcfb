package dev.stormfold.core;

import java.io.Serializable;
import java.util.List;

/**
 * Text that may hold a password. Parts that come from the environment are read where the text is used, so they are in
 * no topology. It prints as a mask.
 *
 * @param parts plain text and the names of environment variables by turns, starting with text
 */
public record Secret(List<String> parts) implements Serializable {
    public Secret {
        parts = List.copyOf(parts);
    }

    public static Secret of(String text) {
        return new Secret(List.of(text));
    }

    public static Secret fromEnvironment(String variable) {
        return new Secret(List.of("", variable));
    }

    public String reveal() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < parts.size(); i++) {
            String part = i % 2 == 0 ? parts.get(i) : System.getenv(parts.get(i));
            if (part == null) {
                throw JobException.invalid(
                        "the environment has no variable " + parts.get(i) + "\nSet it wherever the job runs.");
            }
            text.append(part);
        }
        return text.toString();
    }

    @Override
    public String toString() {
        return "***";
    }
}
