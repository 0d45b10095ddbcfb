package dev.stormfold.topologies.examples;

import static dev.stormfold.topologies.Reducers.count;
import static java.time.Duration.ofSeconds;

import dev.stormfold.topologies.Input;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Sink;
import dev.stormfold.topologies.Text;
import dev.stormfold.topologies.Windows;
import java.util.Locale;

/** Every three seconds, the five commonest words of the last nine. */
public final class RollingTopWords {
    private RollingTopWords() {}

    public static Job job(Input<String> sentences, Sink sink) {
        return Job.read(sentences)
                .flatMap(sentence -> Text.words(sentence.toLowerCase(Locale.ROOT)))
                .map(word -> word)
                .window(Windows.hopping(ofSeconds(9), ofSeconds(3))
                        .byArrival()
                        .lateness(ofSeconds(0))
                        .finalOnly())
                .reduce(count())
                .top(5)
                .columns("start", "end", "word", "count")
                .write(sink);
    }
}
