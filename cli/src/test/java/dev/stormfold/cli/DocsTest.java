package dev.stormfold.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Types each console example of a page into a shell. A {@code cat} of a file that is not there yet writes it. */
class DocsTest {
    private static final Pattern BLOCK = Pattern.compile("```console\n(.*?)```", Pattern.DOTALL);
    private static final Pattern COMMAND = Pattern.compile("^\\$ (.*)\n((?:(?!\\$ ).*\n)*)", Pattern.MULTILINE);

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/tutorial.md", "docs/commands.md", "docs/streams.md"})
    void examplesPrintWhatThePageShows(String page, @TempDir Path directory) throws Exception {
        Shell shell = new Shell(directory);
        int commands = 0;
        for (Matcher block = BLOCK.matcher(Files.readString(Shell.ROOT.resolve(page))); block.find(); ) {
            for (Matcher example = COMMAND.matcher(block.group(1)); example.find(); commands++) {
                String command = example.group(1);
                Path file = directory.resolve(command.replaceFirst("^cat ", ""));
                if (command.matches("cat \\S+") && !Files.exists(file)) {
                    Files.writeString(file, example.group(2));
                } else {
                    assertThat(timeless(shell.run(command).text())).as(command).isEqualTo(timeless(example.group(2)));
                }
            }
        }
        assertThat(commands).isPositive();
        assertThat(shell.hasTemporaryFiles()).isFalse();
    }

    private static String timeless(String text) {
        return text.replaceAll(" in \\d+\\.\\d\\d s\n", " in a while\n");
    }
}
