package dev.stormfold.integration.jar;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.StormTopology;
import org.yaml.snakeyaml.Yaml;

/**
 * Submits a Flux file that has a {@code topologySource}, in Flux's order: it copies the config, makes the source, sets
 * its properties, calls it, and submits with the copy.
 */
public final class FluxStandIn {
    private FluxStandIn() {}

    @SuppressWarnings("unchecked")
    public static void main(String[] arguments) throws Exception {
        Map<String, Object> file = new Yaml().load(Files.readString(Path.of(arguments[0])));
        Map<String, Object> config = (Map<String, Object>) file.getOrDefault("config", new HashMap<>());
        Map<String, Object> submitted = new HashMap<>(config);
        Map<String, Object> described = (Map<String, Object>) file.get("topologySource");
        Class<?> type = Class.forName((String) described.get("className"));

        Object source =
                type.getDeclaredConstructors()[0].newInstance(((List<?>) described.get("constructorArgs")).toArray());
        for (Map<String, ?> property : (List<Map<String, ?>>) described.getOrDefault("properties", List.of())) {
            String name = (String) property.get("name");
            String setter = "set" + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
            Arrays.stream(type.getMethods())
                    .filter(method -> method.getName().equals(setter))
                    .findFirst()
                    .orElseThrow()
                    .invoke(source, property.get("value"));
        }
        Object topology = type.getMethod("getTopology", Map.class).invoke(source, config);

        StormSubmitter.submitTopology((String) file.get("name"), submitted, (StormTopology) topology);
    }
}
