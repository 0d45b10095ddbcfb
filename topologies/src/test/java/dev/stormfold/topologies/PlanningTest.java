package dev.stormfold.topologies;

import static dev.stormfold.topologies.Reducers.count;
import static dev.stormfold.topologies.Reducers.list;
import static dev.stormfold.topologies.Reducers.max;
import static dev.stormfold.topologies.Reducers.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.JobException;
import dev.stormfold.core.output.OutputFormat;
import dev.stormfold.core.plan.Parallelism;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.topologies.function.Mapper;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class PlanningTest {
    record Sale(String shop, BigDecimal price, List<String> tags) {}

    record Totals(long count, BigDecimal total) {}

    record Tree(Tree left, Tree right) {}

    private static final Flow<Sale> SALES = Job.read(Sources.of(List.of(), Sale.class));
    private static final Results<String, Totals> TOTALS =
            SALES.map(Sale::shop, Sale::price).reduce(count(), sum(), Totals::new);

    @Test
    void columnsAreNamedByComponentsMethodsAndReducers() {
        assertThat(header(TOTALS)).containsExactly("shop", "count", "total");
        assertThat(header(SALES.map(sale -> sale.shop().length()).reduce(max(Sale::price))))
                .containsExactly("key", "max");
        assertThat(header(SALES.map(Sale::tags).keys())).containsExactly("tags");
        assertThat(header(SALES.oneGroup().reduce(count()))).containsExactly("count");
        assertThat(header(TOTALS.finalize((shop, totals) -> totals.count() > 1)))
                .containsExactly("shop", "value");
        assertThat(header(TOTALS.columns("a", "b", "c"))).containsExactly("a", "b", "c");
    }

    @Test
    void reducersOfTheSameValueShareTheirWork() {
        Plan plan = SALES.map(Sale::shop, Sale::price)
                .reduce(sum(), Reducers.avg(), (total, mean) -> total.add(mean))
                .plan();

        assertThat(plan.stages().get(0).folds()).as("a sum and a count").hasSize(2);
    }

    @Test
    void settingsMakeANewJob() {
        Job job = TOTALS.write(Sinks.stdout());

        Plan changed = job.named("totals")
                .parallelism(1, 2, 3)
                .setting("topology.workers", 2)
                .rejects("bad.jsonl")
                .plan();

        assertThat(changed.name()).isEqualTo("totals");
        assertThat(changed.parallelism()).isEqualTo(new Parallelism(1, 2, 3));
        assertThat(changed.storm()).isEqualTo(Map.of("topology.workers", 2));
        assertThat(changed.rejects().format()).isEqualTo(OutputFormat.JSONL);
        assertThat(job.plan().storm()).isEmpty();
        assertThat(job.plan().rejects()).isNull();
    }

    @Test
    void aLambdaThatCannotBeSerializedIsNamedWithItsLineAndWhatItCaptures() {
        Optional<String> shop = Optional.of("a");
        int line = new Throwable().getStackTrace()[0].getLineNumber() + 2;

        assertThatThrownBy(() -> SALES.filter(sale -> shop.isPresent()))
                .hasMessageStartingWith("PlanningTest.java:" + line + ": filter: cannot be sent to a worker")
                .hasMessageContaining("captures a java.util.Optional");
    }

    @Test
    void aTypeThatColumnsCannotHoldIsRefusedOnlyWhereItMustLeaveATask() {
        Pairs<String, Optional<String>> optionals = SALES.map(Sale::shop, sale -> Optional.of(sale.shop()));

        assertThat(header(optionals.reduce(count()))).containsExactly("shop", "count");
        refused(() -> optionals.reduce(list()).plan(), "map: the value is a java.util.Optional");
        refused(
                () -> SALES.map(sale -> List.of(sale.shop())).keys().plan(),
                "map: cannot tell the type of an element of the key");
        refused(() -> SALES.map(sale -> new Tree(null, null)).keys().plan(), "map: Tree holds itself");
        refused(() -> header(TOTALS.finalize((shop, totals) -> new Object())), "finalize: cannot tell the type");
    }

    @Test
    void aFunctionMayBeAClass() {
        record Tags() implements Mapper<Sale, List<String>> {
            @Override
            public List<String> apply(Sale sale) {
                return sale.tags();
            }
        }

        Stage.Result key =
                SALES.map(new Tags()).keys().plan().stages().get(0).outputs().get(0);

        assertThat(key.value().type()).hasToString("list of text");
    }

    @Test
    void mistakesAreRefusedWithTheirFix() {
        Pairs<String, BigDecimal> prices = SALES.map(Sale::shop, Sale::price);

        refused(() -> prices.reduce(Totals.class, count()).plan(), "Totals has 2 components, for 1 results");
        refused(
                () -> prices.reduce(Totals.class, sum(), sum()).plan(),
                "Totals.count cannot take result 1\nDeclare it as java.math.BigDecimal");
        refused(() -> header(TOTALS.columns("a")), "Give a name for each of: shop, count, total");
        refused(() -> header(TOTALS.places("totl", 2)), "Did you mean \"total\"?");
        refused(() -> header(TOTALS.places("shop", 2)), "only numbers have places");
        refused(
                () -> header(TOTALS.finalize((shop, totals) -> new Sale(shop, null, null))),
                "two columns are named \"shop\"");
        refused(() -> TOTALS.top(1).having((shop, totals) -> true).plan(), "having: cannot follow top");
        refused(() -> TOTALS.top(0), "cannot keep 0 rows");
        refused(() -> Reducers.quantile(90), "give 0.9");
        refused(() -> Sources.lines("a.txt").separator(';'), "only CSV and TSV");
        refused(
                () -> Job.read(Sources.csv("no/such.csv", Sale.class))
                        .map(Sale::shop)
                        .keys()
                        .plan(),
                "no such file");
        refused(
                () -> Job.read(Sources.of(List.of(1, "a")))
                        .oneGroup()
                        .reduce(count())
                        .plan(),
                "rows of one class");
    }

    private static List<String> header(Table<?> table) {
        List<Stage> stages = table.write(Sinks.stdout()).plan().stages();
        return stages.get(stages.size() - 1).outputs().stream()
                .map(Stage.Result::name)
                .toList();
    }

    private static void refused(ThrowingCallable planning, String message) {
        assertThatThrownBy(planning)
                .hasMessageStartingWith("PlanningTest.java:")
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        JobException.class, e -> assertThat(e.kind()).isEqualTo(JobException.Kind.INVALID));
    }
}
