package dev.stormfold.spouts.kafka;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.storm.kafka.spout.subscription.NamedTopicFilter;
import org.apache.storm.kafka.spout.subscription.PatternTopicFilter;
import org.apache.storm.kafka.spout.subscription.TopicFilter;
import org.apache.storm.utils.Utils;

/**
 * Which topics a source reads.
 *
 * @param named those that must exist, since the user spelled them out
 * @param text what messages and the job's state call them all
 */
record Topics(TopicFilter filter, List<String> named, String text) implements Serializable {
    /** In a name, {@code *} stands for any text. */
    static Topics of(List<String> names) {
        List<String> sorted = names.stream().distinct().sorted().toList();
        List<String> named = sorted.stream().filter(name -> !name.contains("*")).toList();
        String pattern = sorted.stream()
                .map(name -> name.replace(".", "\\.").replaceAll("\\*+", ".*"))
                .collect(joining("|"));
        TopicFilter filter = named.equals(sorted)
                ? new NamedTopicFilter(Set.copyOf(named))
                : new PatternTopicFilter(Pattern.compile(pattern));
        return new Topics(filter, named, String.join(",", sorted));
    }

    static Topics of(TopicFilter filter) {
        if (filter.getClass() == NamedTopicFilter.class) {
            return of(List.of(filter.getTopicsString().split(",")));
        }
        String text = filter instanceof PatternTopicFilter pattern
                ? pattern.getTopicsPattern()
                : filter.getClass().getName();
        return new Topics(filter, List.of(), text);
    }

    /** Whether a topic of this name would be read, once it exists. A filter of the user's own cannot be asked that. */
    boolean wouldInclude(String topic) {
        return named.contains(topic)
                || (filter instanceof PatternTopicFilter pattern && topic.matches(pattern.getTopicsPattern()));
    }

    /** A filter may keep what it last found, so each thread needs its own. */
    TopicFilter copyOfFilter() {
        return Utils.javaDeserialize(Utils.javaSerialize(filter), TopicFilter.class);
    }
}
