package dev.stormfold.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.Place;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Positions as format version 1 saved them, which every later version must go on from. */
class StoredStepsTest {
    private static final String READ = "k,v\na,1\nb,2\n";
    private static final HexFormat HEX = HexFormat.of();

    @TempDir
    Path base;

    @Test
    void aBoundedFileGoesOnAfterItsFirstChunk() throws IOException {
        Files.writeString(base.resolve("a.csv"), READ);
        Source.Files files = new Source.Files(InputFiles.find("a.csv", base, Place.NOWHERE), Reading.NO_OPTIONS);
        List<Field> columns = Reading.fields("k", "v");
        byte[] step = HEX.parseHex("c780b7de07001003080401000404b687ddd102");

        try (Run run = Run.open();
                ChunkReader reader = new ResumedChunks(new FileChunks(files, columns, 0, 1, run))) {
            reader.restore(step);

            assertThat(reader.rebuild(new byte[0], step)).asString(UTF_8).isEqualTo("a,1\n");
            assertThat(reader.next(1 << 10, true).body()).asString(UTF_8).isEqualTo("b,2\n");
        }
    }

    /** The position names another inode, so it is the fingerprint that recognizes the file. */
    @Test
    void aFollowedFileGoesOnAtItsNextLine() throws IOException {
        Path file = Files.writeString(base.resolve("a.csv"), READ + "c,3\n");
        ByteWriter step = new ByteWriter();
        step.write(HEX.parseHex("010001"));
        step.writeString(file.toString());
        step.write(HEX.parseHex("17286465763d666530302c696e6f3d3130303239393730290c90b3a9989ae0c9f7318080d0e2c6bf"
                + "ce972f000c8080d0e2c6bfce972f0101034353562c0202020001036b2c7604000cf2baeeb7bec4c9f5c101f2baee"
                + "b7bec4c9f5c1010000eaa2d1fccabbd6d98f01"));

        try (Following job = Following.files(base, "a.csv", "k", "v")) {
            job.close();
            job.steps.add(step.toArray());
            job.resume();

            assertThat(job.settle()).containsExactly("c|3");
            assertThat(job.places).containsExactly("a.csv:4");
        }
    }
}
