package dev.stormfold.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.column.Type;
import org.junit.jupiter.api.Test;

class AggregateCallTest {
    private final Table table = new Table().with("price", "3.25").with("name", "apple");

    @Test
    void aStarIsNoArguments() {
        table.compile("round(SUM(price) / count(*), 2)");

        assertThat(table.calls).extracting(Scope.AggregateCall::function).containsExactly("sum", "count");
        assertThat(table.calls.get(0).arguments()).hasSize(1);
        assertThat(table.calls.get(1).arguments()).isEmpty();
        assertThat(table.calls.get(1).place()).isEqualTo(Table.PLACE.plus(19));
    }

    @Test
    void distinctAndFilterReachTheScope() {
        table.compile("count(distinct name) filter (where price > 100 and name <> 'x')");
        table.compile("count(*) filter (where price > 1)");
        table.compile("max_by(name, price) filter (where price > 1)");

        assertThat(table.calls).extracting(Scope.AggregateCall::distinct).containsExactly(true, false, false);
        assertThat(table.calls).extracting(call -> call.arguments().size()).containsExactly(1, 0, 2);
        assertThat(table.calls).allMatch(call -> call.filter().type().kind() == Type.Kind.BOOLEAN);
    }

    @Test
    void onlyEqualCallsHaveEqualTexts() {
        table.compile("sum(price*2) + SUM( (\"price\") * 2 )");
        table.compile("count(name) + count('name') + count(*) filter (where name) + count(null) + count(lower(name))");

        assertThat(table.calls.get(0).texts()).isEqualTo(table.calls.get(1).texts());
        assertThat(table.calls.subList(1, 7))
                .extracting(Scope.AggregateCall::texts)
                .doesNotHaveDuplicates();
    }

    @Test
    void theCommonJobsExpressionsRun() {
        assertThat(table.run("price > 100")).containsExactly("false");
        assertThat(table.run("round(price / 2, 3)")).containsExactly("1.625");
        assertThat(table.run("words(lower('To be, OR not'))")).containsExactly("[\"to\",\"be\",\"or\",\"not\"]");
    }
}
