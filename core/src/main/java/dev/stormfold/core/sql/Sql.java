package dev.stormfold.core.sql;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Casts;
import dev.stormfold.core.expression.Expression;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Compiles SQL expressions. Each method throws a {@link JobException} that points at what is wrong. */
public final class Sql {
    private Sql() {}

    /** The place is where the text starts. */
    public static Expression compile(String text, Place place, Scope scope) {
        List<Token> tokens = Lexer.tokens(text, place);
        if (tokens.size() == 1) {
            throw JobException.invalid(place, "an expression is needed here");
        }
        Outline outline = new Outline(tokens);
        // A lone column needs no grammar, and the parser is slow to load.
        Node root = outline.size() == 1 ? new Node(outline.token(0)) : Parser.parse(outline);
        return new Binder(scope).bind(root);
    }

    /** The same text for expressions that differ only in spaces, comments and the case of unquoted words. */
    public static String canonical(String text, Place place) {
        StringJoiner words = new StringJoiner(" ");
        for (Token token : Lexer.tokens(text, place)) {
            switch (token.kind) {
                case WORD -> words.add(token.path.get(0).toLowerCase(Locale.ROOT));
                case END -> {}
                default -> words.add(new Node(token).toString());
            }
        }
        return words.toString();
    }

    /** Compiles an expression that must be true, false or null. */
    public static Expression condition(String text, Place place, Scope scope) {
        return Casts.to(Type.BOOLEAN, compile(text, place, scope), place);
    }
}
