package com.example.sales;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.sales.Sales.Sale;
import com.example.sales.Sales.Takings;
import dev.stormfold.topologies.Keyed;
import dev.stormfold.topologies.Sources;
import dev.stormfold.topologies.testing.JobDriver;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class SalesTest {
    @Test
    void everySaleCountsOnceThroughCrashesAndReplays() {
        List<Sale> sales = List.of(
                new Sale("Dhaka", 3, new BigDecimal("2.5")),
                new Sale("Khulna", 0, new BigDecimal("0.8")),
                new Sale("Dhaka", 2, new BigDecimal("11")));

        assertEquals(
                List.of(new Keyed<>("Dhaka", new Takings(2, new BigDecimal("29.5")))),
                JobDriver.withFaults(1).collect(Sales.byShop(Sources.of(sales))));
    }
}
