package dev.stormfold.topologies;

import static dev.stormfold.topologies.Reducers.approximateDistinct;
import static dev.stormfold.topologies.Reducers.approximateQuantile;
import static dev.stormfold.topologies.Reducers.avg;
import static dev.stormfold.topologies.Reducers.count;
import static dev.stormfold.topologies.Reducers.countDistinct;
import static dev.stormfold.topologies.Reducers.filtering;
import static dev.stormfold.topologies.Reducers.list;
import static dev.stormfold.topologies.Reducers.mapping;
import static dev.stormfold.topologies.Reducers.max;
import static dev.stormfold.topologies.Reducers.maxBy;
import static dev.stormfold.topologies.Reducers.median;
import static dev.stormfold.topologies.Reducers.min;
import static dev.stormfold.topologies.Reducers.minBy;
import static dev.stormfold.topologies.Reducers.quantile;
import static dev.stormfold.topologies.Reducers.standardDeviation;
import static dev.stormfold.topologies.Reducers.sum;
import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.stormfold.topologies.testing.JobDriver;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Jobs under faults, against plain Java streams. */
@PropertyDefaults(tries = 60, edgeCases = EdgeCasesMode.NONE)
class ReducersTest {
    enum Size {
        SMALL,
        MEDIUM,
        LARGE
    }

    record Sale(String shop, Size size, int quantity, BigDecimal price) {}

    private static final Comparator<String> SHOPS = nullsLast(naturalOrder());
    private static final Comparator<Sale> SALES = comparing(Sale::shop, SHOPS)
            .thenComparing(Sale::size)
            .thenComparing(Sale::quantity)
            .thenComparing(Sale::price, nullsLast(naturalOrder()));

    @Provide
    Arbitrary<List<Sale>> sales() {
        return Combinators.combine(
                        Arbitraries.of("", "a", "ab", " b", "007", "7", "ঢাকা").injectNull(0.1),
                        Arbitraries.of(Size.class),
                        Arbitraries.integers().between(-3, 9),
                        Arbitraries.longs()
                                .map(cents -> plain(BigDecimal.valueOf(cents, 2)))
                                .injectNull(0.2))
                .as(Sale::new)
                .list()
                .ofMaxSize(60);
    }

    record Figures(
            long count,
            BigDecimal total,
            BigDecimal mean,
            Integer least,
            Size largest,
            BigDecimal median,
            long sizes,
            List<Integer> quantities) {}

    @Property(seed = "1")
    void builtInReducersAgreeWithStreams(@ForAll("sales") List<Sale> sales, @ForAll long seed) {
        Query<Keyed<String, Figures>> query = read(sales)
                .filter(sale -> sale.quantity() != 0)
                .map(Sale::shop)
                .reduce(
                        Figures.class,
                        count(),
                        sum(Sale::price),
                        avg(Sale::quantity),
                        min(Sale::quantity),
                        max(Sale::size),
                        mapping(Sale::quantity, median()),
                        mapping(Sale::size, countDistinct()),
                        mapping(Sale::quantity, list()));

        List<Sale> kept = sales.stream().filter(sale -> sale.quantity() != 0).toList();
        assertThat(JobDriver.withFaults(seed).collect(query)).isEqualTo(byShop(kept, ReducersTest::figures));
    }

    private static Figures figures(List<Sale> sales) {
        List<Integer> quantities = sales.stream().map(Sale::quantity).sorted().toList();
        int count = sales.size();
        return new Figures(
                count,
                sales.stream()
                        .map(Sale::price)
                        .filter(Objects::nonNull)
                        .reduce(BigDecimal::add)
                        .map(ReducersTest::plain)
                        .orElse(null),
                plain(BigDecimal.valueOf(quantities.stream().mapToInt(q -> q).sum())
                        .divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)),
                quantities.get(0),
                sales.stream().map(Sale::size).max(naturalOrder()).orElseThrow(),
                plain(BigDecimal.valueOf((quantities.get((count - 1) / 2) + quantities.get(count / 2)) / 2.0)),
                sales.stream().map(Sale::size).distinct().count(),
                quantities);
    }

    record Picks(Sale least, Sale fewest, Size ofMost, long distinct, List<Sale> all) {}

    @Property(seed = "2")
    void recordsAreReducedWhole(@ForAll("sales") List<Sale> sales, @ForAll long seed) {
        Query<Keyed<String, Picks>> query = read(sales)
                .map(Sale::shop)
                .reduce(
                        Picks.class,
                        min(),
                        minBy(Sale::quantity),
                        maxBy(Sale::size, Sale::quantity),
                        countDistinct(),
                        list());

        assertThat(JobDriver.withFaults(seed).collect(query))
                .isEqualTo(byShop(
                        sales,
                        group -> new Picks(
                                Collections.min(group, SALES),
                                Collections.min(group, comparing(Sale::quantity).thenComparing(SALES)),
                                Collections.min(
                                                group,
                                                comparing(Sale::quantity)
                                                        .reversed()
                                                        .thenComparing(Sale::size))
                                        .size(),
                                group.stream().distinct().count(),
                                group.stream().sorted(SALES).toList())));
    }

    @Property(seed = "3")
    void aFilterShieldsWhatIsInsideIt(@ForAll("sales") List<Sale> sales, @ForAll long seed) {
        Query<Keyed<String, List<Integer>>> query = read(sales)
                .map(Sale::shop)
                .reduce(filtering(
                        sale -> sale.price() != null,
                        mapping(
                                (Sale sale) -> sale.price().signum(),
                                filtering(sign -> sign != 0, mapping((Integer sign) -> 6 / sign, list())))));

        assertThat(JobDriver.withFaults(seed).collect(query))
                .isEqualTo(byShop(
                        sales,
                        group -> group.stream()
                                .filter(sale ->
                                        sale.price() != null && sale.price().signum() != 0)
                                .map(sale -> 6 / sale.price().signum())
                                .sorted()
                                .toList()));
    }

    /** The three largest quantities, in an accumulator with an order of its own. */
    static final class Largest implements Reducer<Sale, Set<Integer>, List<Integer>> {
        @Override
        public Set<Integer> start() {
            return new TreeSet<>(Comparator.reverseOrder());
        }

        @Override
        public Set<Integer> add(Set<Integer> largest, Sale sale) {
            largest.add(sale.quantity());
            return largest;
        }

        @Override
        public Set<Integer> merge(Set<Integer> into, Set<Integer> from) {
            into.addAll(finish(from));
            return into;
        }

        @Override
        public List<Integer> finish(Set<Integer> largest) {
            return largest.stream().limit(3).toList();
        }
    }

    record Best(List<Integer> largest, long count) {}

    @Property(seed = "4")
    void aUsersReducerAgreesWithStreams(@ForAll("sales") List<Sale> sales, @ForAll long seed) {
        Query<Keyed<String, Best>> query = read(sales).map(Sale::shop).reduce(new Largest(), count(), Best::new);

        assertThat(JobDriver.withFaults(seed).collect(query))
                .isEqualTo(byShop(
                        sales,
                        group -> new Best(
                                group.stream()
                                        .map(Sale::quantity)
                                        .distinct()
                                        .sorted(Comparator.reverseOrder())
                                        .limit(3)
                                        .toList(),
                                group.size())));
    }

    @Property(seed = "5")
    void distinctRecordsComeSorted(@ForAll("sales") List<Sale> sales, @ForAll long seed) {
        Query<Sale> query = read(sales)
                .flatMap(sale -> Arrays.asList(sale, null, sale))
                .map(sale -> sale)
                .keys();

        assertThat(JobDriver.withFaults(seed).collect(query))
                .isEqualTo(sales.stream()
                        .flatMap(sale -> Stream.of(sale, null))
                        .distinct()
                        .sorted(nullsLast(SALES))
                        .toList());
    }

    record Line(String shop, Size size) {}

    @Property(seed = "6")
    void stagesFollowEachOther(@ForAll("sales") List<Sale> sales, @ForAll long seed) {
        Query<Keyed<Size, Long>> query = read(sales)
                .map(sale -> new Line(sale.shop(), sale.size()))
                .reduce(count())
                .having((line, count) -> count > 1)
                .then()
                .map(row -> row.key().size())
                .reduce(count())
                .finalize((size, shops) -> 10 * shops)
                .top(2);

        Map<Size, Long> shops = sales.stream()
                .collect(groupingBy(sale -> new Line(sale.shop(), sale.size()), counting()))
                .entrySet()
                .stream()
                .filter(line -> line.getValue() > 1)
                .collect(groupingBy(line -> line.getKey().size(), TreeMap::new, counting()));
        assertThat(JobDriver.withFaults(seed).collect(query))
                .isEqualTo(shops.entrySet().stream()
                        .map(size -> new Keyed<>(size.getKey(), 10 * size.getValue()))
                        .sorted(comparing(size -> -size.value()))
                        .limit(2)
                        .toList());
    }

    record Spread(BigDecimal deviation, BigDecimal ninth, BigDecimal nearNinth, long nearDistinct) {}

    @Test
    void statisticsOfTheFirstNumbersAreAsTheFormulasSay() {
        int n = 10_001;
        Query<Spread> query = Job.read(Sources.counter(n))
                .oneGroup()
                .reduce(
                        Spread.class,
                        standardDeviation(),
                        quantile(0.9),
                        approximateQuantile(0.9),
                        approximateDistinct())
                .values();

        Spread spread = JobDriver.withFaults(1).collect(query).get(0);

        assertThat(spread.deviation().doubleValue()).isCloseTo(Math.sqrt(n * (n + 1) / 12.0), withinPercentage(1e-12));
        assertThat(spread.ninth()).isEqualTo("9000");
        assertThat(spread.nearNinth()).isCloseTo(spread.ninth(), withinPercentage(1));
        assertThat(spread.nearDistinct()).isCloseTo(n, withinPercentage(5));
    }

    record Nothing(long count, BigDecimal total, List<Integer> largest) {}

    @Test
    void oneGroupHasAResultEvenWithNoRows() {
        Query<Nothing> query = read(List.of())
                .oneGroup()
                .reduce(count(), sum(Sale::price), new Largest(), Nothing::new)
                .values();

        assertThat(JobDriver.create().collect(query)).containsExactly(new Nothing(0, null, List.of()));
    }

    private static Flow<Sale> read(List<Sale> sales) {
        return Job.read(Sources.of(sales));
    }

    private static <R> List<Keyed<String, R>> byShop(List<Sale> sales, Function<List<Sale>, R> reduce) {
        Map<String, List<Sale>> groups = new TreeMap<>(SHOPS);
        sales.forEach(sale ->
                groups.computeIfAbsent(sale.shop(), shop -> new ArrayList<>()).add(sale));
        return groups.entrySet().stream()
                .map(group -> new Keyed<>(group.getKey(), reduce.apply(group.getValue())))
                .toList();
    }

    private static BigDecimal plain(BigDecimal number) {
        return new BigDecimal(number.stripTrailingZeros().toPlainString());
    }
}
