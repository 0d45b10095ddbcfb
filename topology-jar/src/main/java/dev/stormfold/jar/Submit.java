package dev.stormfold.jar;

import dev.stormfold.cli.Main;
import java.util.stream.Stream;

/** {@code stormfold submit}, as a main class for {@code storm jar}. */
public final class Submit {
    private Submit() {}

    public static void main(String[] arguments) {
        Main.main(Stream.concat(Stream.of("submit"), Stream.of(arguments)).toArray(String[]::new));
    }
}
