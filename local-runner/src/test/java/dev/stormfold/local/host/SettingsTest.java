package dev.stormfold.local.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.stormfold.core.JobException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.generated.StormTopology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SettingsTest {
    static Stream<Arguments> wrongSettings() {
        return Stream.of(
                arguments("topology.workers", "two", "Field topology.workers must be an Integer"),
                arguments("topology.workers", 0, "Positive"),
                arguments("topology.tasks", 0, "nothing would run"),
                arguments("topology.debug", "yes", "Boolean"),
                arguments("topology.max.spout.pending", 1.5, "Integer"),
                arguments("topology.message.timeout.secs", null, "its default, 30"),
                arguments("my.own.setting", Duration.ZERO, "JSON"),
                arguments("storm.local.mode.zmq", true, "cannot be changed"),
                arguments("storm.cluster.mode", "distributed", "cannot be changed"),
                arguments("storm.cluster.state.store", "Other", "cannot be changed"),
                arguments("storm.local.dir", "elsewhere", "cannot be changed"),
                arguments("storm.zookeeper.servers", List.of("127.0.0.1"), "cannot be changed"));
    }

    @ParameterizedTest
    @MethodSource("wrongSettings")
    void aWrongSettingIsRefusedByItsKey(String key, Object value, String reason) {
        assertThatThrownBy(() -> Host.validate(Collections.singletonMap(key, value)))
                .isInstanceOfSatisfying(
                        JobException.class, e -> assertThat(e.kind()).isEqualTo(JobException.Kind.INVALID))
                .hasMessageStartingWith("the Storm setting \"" + key + "\"")
                .hasMessageContaining(reason);
    }

    @Test
    void soundSettingsAndUsersOwnKeysPass() {
        Map<String, Object> settings = Map.of(
                "topology.workers",
                2L,
                "topology.stats.sample.rate",
                0.5,
                "topology.kryo.register",
                List.of("java.util.UUID"),
                "storm.local.mode.zmq",
                false,
                "my.own.setting",
                Map.of("sizes", List.of(1, 2)));

        assertThatCode(() -> Host.validate(settings)).doesNotThrowAnyException();
    }

    @Test
    void aClusterRefusesMoreWorkersThanItHasRoomFor() {
        StormTopology topology = new Probe().acking(1);

        assertThatThrownBy(() -> Host.LOCAL_CLUSTER.start("many", topology, Map.of("topology.workers", 1000)))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("\"topology.workers\" is 1000");
    }
}
