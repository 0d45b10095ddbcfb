package com.example.sales;

import dev.stormfold.jar.FluxJobs;
import java.util.Map;
import org.apache.storm.generated.StormTopology;

/** The same job for Flux, which {@code flux.yaml} names. */
public record SalesSource(String input, String output, String state) {
    public StormTopology getTopology(Map<String, Object> config) {
        return FluxJobs.topology(Sales.job(input, output).state(state), config);
    }
}
