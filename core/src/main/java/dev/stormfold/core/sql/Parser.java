package dev.stormfold.core.sql;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.ArrayConstructor;
import net.sf.jsqlparser.expression.ArrayExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.TimezoneExpression;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.schema.Column;
import org.jspecify.annotations.Nullable;

/** Parses an {@link Outline} with JSqlParser, on the caller's thread, and turns the result into {@link Node}s. */
final class Parser {
    private final Outline outline;

    private Parser(Outline outline) {
        this.outline = outline;
    }

    static Node parse(Outline outline) {
        try {
            CCJSqlParser parser = new CCJSqlParser(outline.text()).withAllowComplexParsing(true);
            Expression parsed = parser.Expression();
            if (parser.getToken(1).kind != CCJSqlParserConstants.EOF) {
                throw unexpected(outline.token(parser.getToken(1).beginLine - 1));
            }
            return new Parser(outline).node(parsed);
        } catch (ParseException e) {
            boolean located = e.currentToken != null && e.currentToken.next != null;
            throw located
                    ? unexpected(outline.token(e.currentToken.next.beginLine - 1))
                    : outline.token(0).refuse("this is not an expression");
        } catch (IllegalArgumentException e) {
            throw outline.token(0).refuse("a call with filter (where ...) has too many arguments");
        } catch (StackOverflowError e) {
            // A long chain of prefixes or suffixes, such as not or ::, recurses before a Node can count its depth.
            throw Node.tooDeep(outline.token(0));
        }
    }

    private static JobException unexpected(Token token) {
        return token.unexpected(
                switch (token.keyword()) {
                    case "," -> "One expression is needed here. Write several as a YAML list, as in [a, b].";
                    case "<", "<=", ">", ">=", "=", "==", "<>", "!=", "is" ->
                        "Join comparisons with and, or put the first in parentheses.";
                    default -> "";
                });
    }

    private Node node(Expression parsed) {
        if (parsed instanceof Column column) {
            Node term = new Node(token(column.getColumnName()));
            ArrayConstructor index = column.getArrayConstructor();
            return index == null ? term : call("list_extract", term, single(index.getExpressions(), term.token));
        }
        if (parsed instanceof BinaryExpression binary) {
            return binary(binary);
        }
        if (parsed instanceof Function function) {
            return function(function.getName(), nodes(function.getParameters()), function.isDistinct(), null);
        }
        if (parsed instanceof ExpressionList<?> group) {
            return single(group, outline.token(0));
        }
        if (parsed instanceof NotExpression not) {
            return call("not", node(not.getExpression()));
        }
        if (parsed instanceof SignedExpression signed) {
            Node value = node(signed.getExpression());
            return call(signed.getSign() == '-' ? "negative" : "positive", value);
        }
        return parsed instanceof CaseExpression choice ? choice(choice) : predicate(parsed);
    }

    private Node predicate(Expression parsed) {
        if (parsed instanceof IsNullExpression is) {
            return negate(is.isNot(), call("is null", node(is.getLeftExpression())));
        }
        if (parsed instanceof IsBooleanExpression is) {
            Node value = node(is.getLeftExpression());
            return negate(is.isNot(), call("is true", negate(!is.isTrue(), value)));
        }
        if (parsed instanceof Between range) {
            Node low = node(range.getBetweenExpressionStart());
            Node high = node(range.getBetweenExpressionEnd());
            return negate(range.isNot(), call("between", node(range.getLeftExpression()), low, high));
        }
        if (parsed instanceof InExpression in) {
            Node value = node(in.getLeftExpression());
            if (!(in.getRightExpression() instanceof ExpressionList<?> list)) {
                return negate(in.isNot(), call("list_contains", node(in.getRightExpression()), value));
            }
            List<Node> operands = nodes(list);
            operands.add(0, value);
            return negate(in.isNot(), new Node(value.token, "in", operands));
        }
        return rare(parsed);
    }

    private Node rare(Expression parsed) {
        if (parsed instanceof AnalyticExpression call && call.getFilterExpression() != null) {
            List<Node> arguments = nodes(Arrays.asList(call.getExpression(), call.getOffset(), call.getDefaultValue()));
            return function(call.getName(), arguments, call.isDistinct(), node(call.getFilterExpression()));
        }
        if (parsed instanceof CastExpression cast) {
            Node type = new Node(token(cast.getColDataType().getDataType()));
            if (!cast.getColDataType().getArrayData().isEmpty()) {
                throw type.token.refuse("a cast to a list is not supported");
            }
            return call("cast", node(cast.getLeftExpression()), type);
        }
        if (parsed instanceof TimezoneExpression zoned) {
            Node time = node(zoned.getLeftExpression());
            for (Expression zone : zoned.getTimezoneExpressions()) {
                time = new Node(time.token, "timezone", List.of(node(zone), time));
            }
            return time;
        }
        if (parsed instanceof ArrayExpression element && element.getIndexExpression() != null) {
            return call("list_extract", node(element.getObjExpression()), node(element.getIndexExpression()));
        }
        if (parsed instanceof ArrayConstructor list) {
            return new Node(outline.token(0), "list_value", nodes(list.getExpressions()));
        }
        throw outline.token(0).refuse("this form of expression is not supported");
    }

    private Node function(String name, List<Node> arguments, boolean distinct, @Nullable Node filter) {
        if (outline.isReversed(line(name))) {
            Collections.reverse(arguments);
        }
        return new Node(token(name), token(name).keyword(), arguments, distinct, filter);
    }

    /** The arguments are any subject, then pairs of a test and a value, then the value of else. */
    private Node choice(CaseExpression choice) {
        List<Expression> parts = new ArrayList<>();
        parts.add(choice.getSwitchExpression());
        for (WhenClause when : choice.getWhenClauses()) {
            parts.add(when.getWhenExpression());
            parts.add(when.getThenExpression());
        }
        parts.add(choice.getElseExpression());
        List<Node> arguments = nodes(parts);
        return new Node(
                arguments.get(0).token, choice.getSwitchExpression() == null ? "case when" : "case of", arguments);
    }

    private Node binary(BinaryExpression binary) {
        if (binary instanceof AndExpression || binary instanceof OrExpression) {
            List<Expression> conditions = new ArrayList<>();
            Expression rest = binary;
            for (; rest.getClass() == binary.getClass(); rest = ((BinaryExpression) rest).getLeftExpression()) {
                conditions.add(((BinaryExpression) rest).getRightExpression());
            }
            conditions.add(rest);
            Collections.reverse(conditions);
            List<Node> operands = nodes(conditions);
            return new Node(operands.get(0).token, operator(binary), operands);
        }
        if (precedence(binary) > 0) {
            Deque<Node> operands = new ArrayDeque<>();
            Deque<BinaryExpression> operators = new ArrayDeque<>();
            flatten(binary, operands, operators);
            return regroup(operands, operators, 1);
        }
        Node left = node(binary.getLeftExpression());
        Node right = node(binary.getRightExpression());
        if (binary instanceof IsDistinctExpression is) {
            return negate(!is.isNot(), call("is same", left, right));
        }
        if (binary instanceof LikeExpression like) {
            String name = like.getLikeKeyWord().name().toLowerCase(Locale.ROOT);
            Expression escape = like.getEscape();
            return negate(
                    like.isNot(), escape == null ? call(name, left, right) : call(name, left, right, node(escape)));
        }
        String operator = operator(binary);
        return operator.startsWith("!")
                ? call("not", call(operator.substring(1), left, right))
                : call(operator, left, right);
    }

    /** Puts a chain of arithmetic back in a row. JSqlParser ranks {@code ||} and {@code ^} as MySQL does. */
    private void flatten(Expression chain, Deque<Node> operands, Deque<BinaryExpression> operators) {
        Expression rest = chain;
        while (rest instanceof BinaryExpression binary && precedence(binary) > 0) {
            flatten(binary.getRightExpression(), operands, operators);
            operators.push(binary);
            rest = binary.getLeftExpression();
        }
        operands.push(node(rest));
    }

    private static Node regroup(Deque<Node> operands, Deque<BinaryExpression> operators, int lowest) {
        Node left = operands.pop();
        while (!operators.isEmpty() && precedence(operators.peek()) >= lowest) {
            BinaryExpression operator = operators.pop();
            left = call(operator(operator), left, regroup(operands, operators, precedence(operator) + 1));
        }
        return left;
    }

    private static int precedence(BinaryExpression binary) {
        return switch (operator(binary)) {
            case "||" -> 1;
            case "+", "-" -> 2;
            case "*", "/", "%", "div" -> 3;
            case "^" -> 4;
            default -> 0;
        };
    }

    private static String operator(BinaryExpression binary) {
        return binary.getStringExpression().toLowerCase(Locale.ROOT).replace("!=", "<>");
    }

    private Node single(List<? extends Expression> group, Token around) {
        if (group.size() != 1) {
            Token token = group.isEmpty() ? around : node(group.get(1)).token;
            throw token.refuse("one value is needed inside these brackets, but they hold " + group.size());
        }
        return node(group.get(0));
    }

    /** JSqlParser has null for a part that is absent. */
    private List<Node> nodes(@Nullable List<? extends @Nullable Expression> parts) {
        List<Node> nodes = new ArrayList<>();
        for (int i = 0; parts != null && i < parts.size(); i++) {
            Expression part = parts.get(i);
            if (part != null) {
                nodes.add(node(part));
            }
        }
        return nodes;
    }

    private static Node call(String function, Node... arguments) {
        return new Node(arguments[0].token, function, List.of(arguments));
    }

    private static Node negate(boolean negated, Node condition) {
        return negated ? call("not", condition) : condition;
    }

    private Token token(String placeholder) {
        return outline.token(line(placeholder));
    }

    private int line(String placeholder) {
        if (!placeholder.startsWith("t") || !Character.isDigit(placeholder.charAt(1))) {
            throw outline.token(0).refuse(Hints.quote(placeholder) + " is out of place in this expression");
        }
        return Integer.parseInt(placeholder.substring(1));
    }
}
