package dev.stormfold.core.sql;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import java.util.List;
import java.util.Locale;

/** A piece of an expression's text. */
final class Token {
    enum Kind {
        /** An unquoted word: a keyword, or the name of a function or a column. */
        WORD,
        /** A column's name that has quotes or dots. */
        NAME,
        STRING,
        NUMBER,
        PARAMETER,
        SYMBOL,
        END
    }

    final Kind kind;

    /** The value of a string, the name of a parameter, and otherwise the text as written. */
    final String text;

    /** The parts of a word or a name. */
    final List<String> path;

    final Place place;

    Token(Kind kind, String text, List<String> path, Place place) {
        this.kind = kind;
        this.text = text;
        this.path = path;
        this.place = place;
    }

    /** Another token at the same place. */
    Token as(Kind otherKind, String otherText) {
        return new Token(otherKind, otherText, List.of(otherText), place);
    }

    /** A word in lower case, or a symbol. Empty for other kinds. */
    String keyword() {
        return kind == Kind.WORD || kind == Kind.SYMBOL ? text.toLowerCase(Locale.ROOT) : "";
    }

    boolean is(String keyword) {
        return keyword().equals(keyword);
    }

    /** Whether this could be a whole operand. */
    boolean isTerm() {
        return kind != Kind.SYMBOL && kind != Kind.END;
    }

    JobException refuse(String message) {
        return JobException.invalid(place, message);
    }

    JobException unexpected(String advice) {
        String found = kind == Kind.END ? "the expression ends too soon" : "unexpected " + Hints.quote(text);
        return refuse(advice.isEmpty() ? found : found + "\n" + advice);
    }
}
