package dev.stormfold.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.input.InputFile;
import dev.stormfold.core.input.InputFiles;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.plan.StageBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes a plan of a job file. Any mistake is an {@linkplain JobException.Kind#INVALID invalid} job, with its place. */
public final class JobFile {
    private static final int LARGEST = 1 << 20;
    private static final String EXAMPLE = "{input: sales.csv, map: {key: shop}, reduce: {total: sum(price)}}";
    private static final List<String> KEYS = List.of(
            "name",
            "params",
            "input",
            "columns",
            "where",
            "map",
            "reduce",
            "finalize",
            "having",
            "top",
            "stages",
            "output",
            "rejects",
            "parallelism",
            "storm");

    private JobFile() {}

    /** Lists the job's input files, but opens none: their columns are checked when they are read. */
    public static Plan read(Path file, Overrides overrides) {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(LARGEST + 1);
        } catch (IOException e) {
            throw JobException.invalid(String.valueOf(
                    JobException.cannot("read the job file " + file, e).getMessage()));
        }
        return plan(file, bytes, overrides, InputFiles::find);
    }

    /** One of the jobs in {@code config/jobs}, such as {@code products}, with its data from this library's jar. */
    public static Plan bundled(String name, boolean terminal) {
        Overrides overrides = new Overrides(List.of(), null, Map.of(), null, 0, Map.of(), terminal);
        return plan(
                Path.of(name + ".yaml"),
                resource(name + ".yaml"),
                overrides,
                (path, base, place) -> List.of(new InputFile.InMemory(path, resource(path))));
    }

    private static byte[] resource(String name) {
        try (InputStream in = JobFile.class.getResourceAsStream("jobs/" + name)) {
            if (in == null) {
                throw JobException.invalid("no bundled file " + Hints.quote(name));
            }
            return in.readAllBytes();
        } catch (IOException e) {
            throw JobException.cannot("read the bundled " + name, e);
        }
    }

    private static Plan plan(Path file, byte[] bytes, Overrides overrides, InputReader.Finder finder) {
        Node root = YamlReader.read(file.toString(), decode(file.toString(), bytes));
        if (root == null) {
            throw JobException.invalid(
                    new Place(file.toString(), 1, 1), "the job file is empty\nA small job is: " + EXAMPLE);
        }
        Node.Mapping job = root.mapping("a job in YAML", EXAMPLE).only("a job", KEYS);
        Path directory = Objects.requireNonNullElse(file.getParent(), Path.of(""));
        Parameters parameters = new Parameters(job.get("params"), overrides.parameters());
        InputReader input = new InputReader(job, parameters, overrides.inputs());
        List<Stage> stages = stages(job, input, parameters);
        OutputReader outputs = new OutputReader(parameters, directory, overrides);
        Output output = outputs.output(job.get("output"));
        Settings settings = new Settings(parameters);
        Node name = job.get("name");
        Plan plan = new Plan(
                name == null ? stem(file) : parameters.expand(name.scalar("a name", "name: sales")),
                input.source(directory, finder),
                stages,
                output,
                outputs.rejects(job.get("rejects"), output),
                settings.parallelism(job.get("parallelism"), overrides.parallelism()),
                settings.storm(job.get("storm"), overrides.storm()));
        parameters.refuseUnused(new Place(file.toString(), 0, 0));
        return plan;
    }

    private static String decode(String file, byte[] bytes) {
        if (bytes.length > LARGEST) {
            throw JobException.invalid(
                    new Place(file, 1, 1),
                    "a job file may have 1 MiB, and this is larger\nGive the YAML file of a job. Data goes in its \"input:\".");
        }
        CharBuffer text = CharBuffer.allocate(bytes.length);
        boolean malformed =
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError();
        String decoded = text.flip().toString();
        if (malformed) {
            throw JobException.invalid(
                    YamlReader.endOf(file, decoded), "these bytes are not UTF-8\nSave the job file as UTF-8.");
        }
        return decoded.startsWith("\uFEFF") ? decoded.substring(1) : decoded;
    }

    private static List<Stage> stages(Node.Mapping job, InputReader input, Parameters parameters) {
        StageBuilder first = new StageBuilder();
        StageReader reader = new StageReader(first, input.columns(first), parameters);
        Node list = job.get("stages");
        if (list == null) {
            return List.of(reader.read(job));
        }
        for (Node.Entry entry : job.entries()) {
            if (StageReader.KEYS.contains(entry.key()) && !entry.key().equals("where")) {
                throw JobException.invalid(
                        entry.place(),
                        Hints.quote(entry.key()) + " is beside \"stages\"\nMove it into the stage that it belongs to.");
            }
        }
        reader.where(job.get("where"));
        List<Stage> stages = new ArrayList<>();
        for (Node item : list.items()) {
            if (!stages.isEmpty()) {
                StageBuilder next = new StageBuilder();
                reader = new StageReader(next, InputColumns.after(next, stages.get(stages.size() - 1)), parameters);
            }
            stages.add(reader.read(item.mapping("a stage", "- {map: {key: shop}, reduce: {total: sum(price)}}")
                    .only("a stage", StageReader.KEYS)));
        }
        return List.copyOf(stages);
    }

    private static String stem(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
    }
}
