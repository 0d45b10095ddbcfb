package dev.stormfold.core.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.JobException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxTest {
    private final Table table = new Table().with("x", "2").with("name", "apple");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "count", "total", "value", "key", "date", "group", "order", "year", "end", "user", "top", "limit",
                        "desc", "from", "select",
                "case", "when", "interval", "filter", "timestamp", "left", "in", "distinct", "cast", "array", "দাম",
                        "цена", "şehir", "109_mcq", "t1"
            })
    void anyWordNamesAColumn(String name) {
        Table named = new Table().with(name, "2");

        assertThat(named.run(name)).containsExactly("2");
        assertThat(named.run("case when X > 1 and X is not null then abs(X) * X else X end - X".replace("X", name)))
                .containsExactly("2");
    }

    @Test
    void quotedNamesHoldAnything() {
        Table named = new Table().with("a \"b\".c", "2").with("caf\u00e9", "3");

        assertThat(named.run("\"a \"\"b\"\".c\" * `a \"b\".c` /* note */\n/\ncafe\u0301 > 1"))
                .containsExactly("true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '#', textBlock = """
            x + prcie; 4; no column "prcie"
            name = "apple"; 7; use single ones: 'apple'
            1 + roundd(x); 4; Did you mean "round"?
            cuont(*); 0; Did you mean "count"?
            x >; 3; ends too soon
            x > and x; 4; A value is missing
            (x + 1; 0; never closed
            x + 1); 5; Nothing is open
            case when x then 1; 0; has no end
            name = 'apple; 7; never closed
            unit price > 1; 5; "unit price"
            1 < x < 3; 6; Join comparisons with and
            x, name; 1; One expression
            x > 1 && x < 3; 6; Write and
            sum(x) as total; 7; The name goes before
            sum(x) over (order by x); 7; window functions
            sum(x order by x); 6; order by is not supported
            x in (select 1); 6; subqueries
            x limit 1; 2; limit is not supported
            x is 'a'; 5; Compare values with =
            lower(distinct name); 0; not an aggregate
            lower(name) filter (where x > 1); 0; not an aggregate
            substr(name); 0; Write substr(text, start, [length])
            x < random(); 4; its value changes
            x < current_date; 4; its value changes
            x + ${nope}; 4; no parameter
            x + 'abc'; 0; "abc" is not a number
            x::text + 1; 0; declared as text
            cast(x as numbr); 0; Did you mean "number"?
            words(name) + 1; 0; this is a list of text
            date(x) = 2024; 0; cannot be mixed
            if(x > 1, lower(name), 0); 0; one branch gives text
            x + interval 3 dayz; 15; Did you mean "day"?
            x * interval 3 days; 4; an interval can only be added
            date_trunc('mnth', x); 0; Did you mean "month"?
            x at time zone 'Dhaka'; 0; not a time zone
            strftime(x, '%Q'); 0; unknown code %Q
            name regexp '(?=a)'; 0; no look-around
            name regexp name; 0; must be a constant
            regexp_replace(name, 'a', '\\1'); 0; a group from 0 to 0
            name regexp '((a{1000}){1000}){1000}'; 0; too large
            name ~* '[ -\\x{FFFF}]'; 0; cannot ignore case
            name regexp '(?i)\u1c80'; 0; cannot ignore case
            power(2, 999999999); 0; more than 10000 digits
            repeat('ab', 1e9); 0; longer than 10000
            sqrt(-1); 0; not a real number
            """)
    void aMistakeIsRefusedAtItsPlace(String sql, int offset, String message) {
        assertThatThrownBy(() -> table.compile(sql))
                .isInstanceOfSatisfying(
                        JobException.class, e -> assertThat(e.kind()).isEqualTo(JobException.Kind.INVALID))
                .hasMessageStartingWith(Table.PLACE.plus(offset) + ": ")
                .hasMessageContaining(message);
    }

    @Test
    void longExpressionsWithinTheLimitsRun() {
        assertThat(table.run("x = 5 or ".repeat(3000) + "x = 2")).containsExactly("true");
        assertThat(table.run("x in (" + "5, ".repeat(5000) + "2)")).containsExactly("true");
        assertThat(table.run("x + ".repeat(199) + "x")).containsExactly("400");
        assertThat(table.run("(case when x > 1 then ".repeat(25) + "x" + " end)".repeat(25)))
                .containsExactly("2");
    }

    @Test
    void expressionsPastTheLimitsAreRefused() {
        assertThatThrownBy(() -> table.compile("(".repeat(51) + "x" + ")".repeat(51)))
                .hasMessageContaining("nested more than 50");
        assertThatThrownBy(() -> table.compile("x + ".repeat(200) + "x")).hasMessageContaining("200 operations deep");
        assertThatThrownBy(() -> table.compile("not ".repeat(40_000) + "x"))
                .hasMessageContaining("200 operations deep");
        assertThatThrownBy(() -> table.compile("x or ".repeat(30_000) + "x")).hasMessageContaining("more than 50000");
    }

    @Test
    void resultsPastTheLimitsRejectTheirRows() {
        Table huge = new Table().with("x", "2", "1e1000");

        for (String sql : List.of("power(x, 9) * x * x", "lpad('a', x)", "exp(x)", "date '2024-01-01' + x")) {
            assertThat(huge.runWithFaults(sql).get(0)).isNotNull();
            assertThat(huge.faults()).as(sql).containsOnlyKeys(1);
        }
    }
}
