package dev.stormfold.hdfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.storage.Storage;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class HdfsPathTest {
    private static final String VOLUME = "hdfs://127.0.0.1:8020";

    @Property(seed = "1")
    void pathsBehaveAsLocalOnesDo(@ForAll("paths") String one, @ForAll("paths") String other) {
        List<BiFunction<Path, Path, Object>> questions = List.of(
                (a, b) -> a.getParent(),
                (a, b) -> a.getFileName(),
                (a, b) -> a.getRoot(),
                (a, b) -> a.getNameCount(),
                (a, b) -> a.normalize(),
                Path::resolve,
                Path::resolveSibling,
                Path::startsWith,
                Path::endsWith,
                Path::equals,
                (a, b) -> a.isAbsolute() && b.isAbsolute() ? a.normalize().relativize(b.normalize()) : "");
        var volume = Storage.path(VOLUME).getFileSystem();

        for (BiFunction<Path, Path, Object> question : questions) {
            assertThat(String.valueOf(question.apply(volume.getPath(one), volume.getPath(other)))
                            .replace(VOLUME, ""))
                    .isEqualTo(String.valueOf(question.apply(Path.of(one), Path.of(other))));
        }
    }

    @Provide
    Arbitrary<String> paths() {
        Arbitrary<List<String>> names =
                Arbitraries.of("a", "b c", "%20#?", ".", "..", "").list().ofMaxSize(4);
        return Combinators.combine(Arbitraries.of("", "/"), names).as((root, all) -> root + String.join("/", all));
    }

    @Test
    void aLocationIsItsOwnText() {
        String location = VOLUME + "/নম্বর/a b%20#?.csv";

        assertThat(Storage.path(location)).hasToString(location);
        assertThat(Storage.path(location).toUri().getPath()).isEqualTo("/নম্বর/a b%20#?.csv");
    }

    @Test
    void aPasswordInALocationIsRefusedAndNotShown() {
        assertThatThrownBy(() -> Storage.path("hdfs://me:hunter2@127.0.0.1/a"))
                .hasMessageContaining("names no user")
                .hasMessageNotContaining("hunter2");
    }
}
