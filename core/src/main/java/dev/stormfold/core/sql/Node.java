package dev.stormfold.core.sql;

import dev.stormfold.core.JobException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed expression: a token, or a call. Operators and special forms are calls too, such as {@code +} and {@code case}. */
final class Node {
    /** Plans are serialized by recursion, so their depth has to be bounded. */
    static final int DEEPEST = 200;

    final Token token;

    /** In lower case. Empty for a lone token. */
    final String function;

    final List<Node> arguments;
    final boolean distinct;
    final @Nullable Node filter;
    private final int depth;

    Node(Token token) {
        this(token, "", List.of());
    }

    Node(Token token, String function, List<Node> arguments) {
        this(token, function, arguments, false, null);
    }

    Node(Token token, String function, List<Node> arguments, boolean distinct, @Nullable Node filter) {
        this.token = token;
        this.function = function;
        this.arguments = arguments;
        this.distinct = distinct;
        this.filter = filter;
        int deepest = filter == null ? 0 : filter.depth;
        for (Node argument : arguments) {
            deepest = Math.max(deepest, argument.depth);
        }
        depth = deepest + 1;
        if (depth > DEEPEST) {
            throw tooDeep(token);
        }
    }

    static JobException tooDeep(Token token) {
        return token.refuse(
                "the expression is more than " + DEEPEST + " operations deep\nGroup its terms in parentheses.");
    }

    /** The same for expressions that differ only in spaces, needless parentheses and quotes, or the case of keywords. */
    @Override
    public String toString() {
        if (!function.isEmpty()) {
            return function + (distinct ? " distinct " : "") + arguments + (filter == null ? "" : " filter " + filter);
        }
        return switch (token.kind) {
            case WORD, NAME -> {
                List<String> parts = new ArrayList<>();
                for (String part : token.path) {
                    parts.add('"' + part.replace("\"", "\"\"") + '"');
                }
                // A dot inside quotes is part of a name, so the quotes stay.
                yield String.join(".", parts);
            }
            case STRING -> "'" + token.text.replace("'", "''") + "'";
            case PARAMETER -> "${" + token.text + "}";
            default -> token.text;
        };
    }
}
