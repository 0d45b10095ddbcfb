package dev.stormfold.core.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GridTest {
    private static final List<String> ZONES = List.of(
            "UTC",
            "Asia/Dhaka",
            "Asia/Kathmandu",
            "Europe/Berlin",
            "America/Sao_Paulo",
            "Australia/Lord_Howe",
            "Pacific/Apia",
            "America/Havana");

    @Property(seed = "1", tries = 2000)
    void calendarWindowsAreThoseOfJavaTime(@ForAll long seed) {
        Random random = new Random(seed);
        ZoneId zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
        Instant time = nearAChange(zone, random);
        LocalDate day = time.atZone(zone).toLocalDate();
        LocalDate monday = day.with(DayOfWeek.MONDAY);
        LocalDate quarter = day.with(IsoFields.DAY_OF_QUARTER, 1);

        assertThat(edges(Span.of(Duration.ofDays(1)), zone, time)).isEqualTo(midnights(day, day.plusDays(1), zone));
        assertThat(edges(Span.of(Duration.ofDays(7)), zone, time))
                .isEqualTo(midnights(monday, monday.plusWeeks(1), zone));
        assertThat(edges(Span.months(3), zone, time)).isEqualTo(midnights(quarter, quarter.plusMonths(3), zone));
    }

    @Property(seed = "2", tries = 2000)
    void aTimeIsInJustTheWindowsThatSpanIt(@ForAll long seed) {
        Random random = new Random(seed);
        ZoneId zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
        long time = micros(nearAChange(zone, random));
        Duration unit =
                Duration.ofMinutes(List.of(1, 15, 60, 90, 120, 360, 1440).get(random.nextInt(7)));
        int slide = 1 + random.nextInt(4);
        Duration lateness = Duration.ofMinutes(random.nextInt(200));
        Grid grid = grid(
                Span.of(unit.multipliedBy(slide + random.nextLong(6))),
                Span.of(unit.multipliedBy(slide)),
                zone,
                lateness);

        long first = grid.first(grid.pane(time));
        long last = grid.last(grid.pane(time));
        long open = grid.firstOpen(time);

        assertThat(time).isGreaterThanOrEqualTo(grid.start(last)).isLessThan(grid.start(last + 1));
        assertThat(time).isLessThan(grid.end(first)).isGreaterThanOrEqualTo(grid.end(first - 1));
        assertThat(time - Span.of(lateness).amount())
                .isLessThan(grid.end(open))
                .isGreaterThanOrEqualTo(grid.end(open - 1));
    }

    @Test
    void hoursStartOnTheZonesHour() {
        assertThat(edges(
                        Span.of(Duration.ofHours(1)),
                        ZoneId.of("Asia/Kathmandu"),
                        Instant.parse("2026-01-01T10:00:00Z")))
                .containsExactly(
                        micros(Instant.parse("2026-01-01T09:15:00Z")), micros(Instant.parse("2026-01-01T10:15:00Z")));
    }

    private static Instant nearAChange(ZoneId zone, Random random) {
        Instant some = Instant.ofEpochSecond(random.nextLong(1_200_000_000, 2_000_000_000));
        ZoneOffsetTransition change = zone.getRules().previousTransition(some);
        return (change == null ? some : change.getInstant())
                .plusSeconds(900L * random.nextInt(-100, 100) - random.nextInt(2));
    }

    private static List<Long> edges(Span size, ZoneId zone, Instant time) {
        Grid grid = grid(size, size, zone, Duration.ZERO);
        long window = grid.first(grid.pane(micros(time)));
        return List.of(grid.start(window), grid.end(window));
    }

    private static List<Long> midnights(LocalDate start, LocalDate end, ZoneId zone) {
        return List.of(
                micros(start.atStartOfDay(zone).toInstant()),
                micros(end.atStartOfDay(zone).toInstant()));
    }

    private static Grid grid(Span size, Span slide, ZoneId zone, Duration lateness) {
        return new Grid(new Window(false, size, slide, zone, lateness, Window.AHEAD, Window.IDLE, false), false);
    }

    private static long micros(Instant time) {
        return ChronoUnit.MICROS.between(Instant.EPOCH, time);
    }
}
