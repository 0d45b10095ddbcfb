package dev.stormfold.core.state;

import static java.util.stream.Collectors.joining;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Feed;
import dev.stormfold.core.plan.Node;
import dev.stormfold.core.plan.Outlet;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.window.Span;
import dev.stormfold.core.window.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All about a job that its state depends on, as named texts. Parallelism is not among them. The names and the texts are
 * part of the state's format.
 */
record Fingerprint(Map<String, String> facts) {
    private static final int SHOWN_BEFORE = 100;
    private static final int SHOWN_AFTER = 60;

    static Fingerprint of(Plan plan) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("the kind of job", plan.follows() ? "one that follows its input" : "one that ends with its input");
        facts.put("the job's logic", plan.upkeep().logic());

        IdentityHashMap<Object, String> names = new IdentityHashMap<>();
        List<Source> sources = plan.sources();
        facts.put("the number of inputs", Integer.toString(sources.size()));
        for (Source source : sources) {
            String name = sources.size() == 1 ? "the input" : "input " + (names.size() + 1);
            names.put(source, name);
            facts.put(name, source.identity() + (source.follows() ? "\nfollowed" : "\nread to its end"));
        }

        List<String> stages = new ArrayList<>();
        for (Node node : plan.nodes()) {
            String name = "stage " + (stages.size() + 1);
            names.put(node, name);
            String feeds = join(node.feeds().stream().map(feed -> describe(feed, names)));
            stages.add(name + " reads " + feeds + "; " + describe(node.stage()));
        }
        facts.put("the logic of the stages", String.join("\n", stages));

        // A bounded job publishes all of its result each time, so that may go anywhere.
        List<String> outlets = new ArrayList<>();
        for (Outlet outlet : plan.outlets()) {
            outlets.add(names.get(outlet.node()) + (plan.follows() ? " to " + describe(outlet.output()) : ""));
        }
        facts.put("the output", String.join("\n", outlets));
        return new Fingerprint(facts);
    }

    private static String describe(Feed feed, IdentityHashMap<Object, String> names) {
        String from = names.get(feed.source() != null ? feed.source() : feed.node());
        return (feed.stage().latest() == null ? "" : "the latest of ") + from;
    }

    private static String describe(Stage stage) {
        return "keys "
                + join(stage.keys().stream().map(key -> describe(key.field().type())))
                + "; folds " + join(stage.folds().stream().map(Fingerprint::describe))
                + "; gives " + join(stage.outputFields().stream().map(field -> describe(field.type())))
                + (stage.top() == null ? "" : "; top " + stage.top().rows())
                + (stage.windowing() == null ? "" : "; " + describe(stage.windowing()));
    }

    private static String describe(Stage.Fold fold) {
        return fold.aggregate().getClass().getSimpleName()
                + join(fold.arguments().stream().map(argument -> describe(argument.type())))
                + " " + describe(fold.aggregate().type());
    }

    private static String describe(Type type) {
        return type.places() == 0 ? type.toString() : type + "." + type.places();
    }

    /** Leaves out {@code idle}: what it decided is stored with each chunk, so it may change. */
    private static String describe(Stage.Windowing windowing) {
        Window window = windowing.window();
        return (windowing.carried() ? "carried " : "") + (window.sessions() ? "sessions" : "windows")
                + " of " + describe(window.size()) + " every " + describe(window.slide())
                + (windowing.time() == null ? " by arrival" : " by time") + " in " + window.zone()
                + ", lateness " + window.lateness() + ", ahead " + window.ahead()
                + (window.finalOnly() ? ", final" : "");
    }

    private static String describe(Span span) {
        return span.amount() + " " + span.unit().name().toLowerCase(Locale.ROOT);
    }

    private static String describe(Output output) {
        if (output instanceof Output.File file) {
            return file.path() + " as " + file.format();
        }
        if (output instanceof Output.External external) {
            return external.describe();
        }
        return output instanceof Output.Stdout ? "stdout" : "the caller";
    }

    private static String join(Stream<String> texts) {
        return texts.collect(joining(", ", "(", ")"));
    }

    /** Tells the first fact in which another job differs from this one, or returns null if there is none. */
    @Nullable
    String differenceFrom(Fingerprint other) {
        for (Map.Entry<String, String> fact : facts.entrySet()) {
            String was = fact.getValue();
            String now = other.facts.getOrDefault(fact.getKey(), "");
            int at = Arrays.mismatch(was.toCharArray(), now.toCharArray());
            if (at >= 0) {
                // If one text only has more lines than the other, the first of them is the news.
                boolean moreLines = (was + "\n").charAt(at) == '\n' && (now + "\n").charAt(at) == '\n';
                int shown = moreLines ? at + 1 : at;
                return fact.getKey() + " has changed\n  was: " + around(was, shown) + "\n  now: " + around(now, shown);
            }
        }
        return null;
    }

    /** The line that has this index in it, or as much of it as suits a message. */
    private static String around(String text, int at) {
        if (at > text.length()) {
            return "(nothing)";
        }
        int start = text.lastIndexOf('\n', at - 1) + 1;
        int end = (text + "\n").indexOf('\n', at);
        int from = Math.max(start, at - SHOWN_BEFORE);
        int to = Math.min(end, at + SHOWN_AFTER);
        return (from > start ? "…" : "") + text.substring(from, to) + (to < end ? "…" : "");
    }

    void write(ByteWriter out) {
        out.writeCount(facts.size());
        facts.forEach((name, text) -> {
            out.writeString(name);
            out.writeString(text);
        });
    }

    static Fingerprint read(ByteReader in) {
        Map<String, String> facts = new LinkedHashMap<>();
        for (int left = in.readSize(); left > 0; left--) {
            facts.put(in.readString(), in.readString());
        }
        return new Fingerprint(facts);
    }
}
