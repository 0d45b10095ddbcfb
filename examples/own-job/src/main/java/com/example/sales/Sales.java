package com.example.sales;

import static dev.stormfold.topologies.Reducers.count;
import static dev.stormfold.topologies.Reducers.sum;

import dev.stormfold.topologies.Input;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Results;
import dev.stormfold.topologies.Sinks;
import dev.stormfold.topologies.Sources;
import java.math.BigDecimal;

/** What each shop took. */
final class Sales {
    record Sale(String shop, int quantity, BigDecimal price) {}

    record Takings(long sales, BigDecimal total) {}

    private Sales() {}

    /** The logic, apart from any file, so that a test can feed it. */
    static Results<String, Takings> byShop(Input<Sale> sales) {
        return Job.read(sales)
                .filter(sale -> sale.quantity() > 0)
                .map(Sale::shop, sale -> sale.price().multiply(BigDecimal.valueOf(sale.quantity())))
                .reduce(count(), sum(), Takings::new);
    }

    static Job job(String input, String output) {
        return byShop(Sources.csv(input, Sale.class))
                .places("total", 2)
                .write(Sinks.csv(output))
                .named("sales");
    }
}
