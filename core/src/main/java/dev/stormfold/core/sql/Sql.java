package dev.stormfold.core.sql;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Casts;
import dev.stormfold.core.expression.Expression;
import java.util.List;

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

    /** Compiles an expression that must be true, false or null. */
    public static Expression condition(String text, Place place, Scope scope) {
        return Casts.to(Type.BOOLEAN, compile(text, place, scope), place);
    }
}
