package dev.stormfold.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the launcher in a checkout that is already built, with a "java" that prints the character set that it gets. */
@EnabledOnOs(OS.LINUX)
class LauncherTest {
    @ParameterizedTest
    @ValueSource(strings = {"LC_ALL=C", "LANG=", "LANG=xx_YY.UTF-8", "LANG=C.UTF-8 LC_TIME=xx_YY.UTF-8"})
    void javaCanNameFilesInAnyScript(String locale, @TempDir Path folder) throws IOException, InterruptedException {
        Shell shell = new Shell(folder);
        Files.copy(Shell.ROOT.resolve("stormfold"), folder.resolve("launcher"));

        Shell.Outcome outcome = shell.run("""
                mkdir -p bin cli/src/main cli/target/quick
                printf '#!/bin/sh\\nlocale charmap\\n' >bin/java
                chmod +x bin/java
                touch pom.xml cli/pom.xml cli/target/quick/built
                env -i PATH="$PATH" JAVA_HOME=. \
                """ + locale + " bash launcher");

        assertThat(outcome).isEqualTo(new Shell.Outcome(0, "UTF-8\n"));
    }

    @Test
    void onlyTheCommandsOwnModulesCauseABuildWhichLeavesNoOldJar(@TempDir Path folder)
            throws IOException, InterruptedException {
        Shell shell = new Shell(folder);
        Files.copy(Shell.ROOT.resolve("stormfold"), folder.resolve("launcher"));
        shell.run("""
                mkdir -p bin cli/target/quick/lib {cli,core,dev,integration,benchmarks}/src/main
                printf '#!/bin/sh\\nls cli/target/quick/lib\\n' >bin/java
                printf '#!/bin/sh\\nmkdir -p cli/target/quick/lib; touch cli/target/quick/lib/new.jar\\n' >bin/mvn
                chmod +x bin/*
                touch -d 2001-01-01 pom.xml {cli,core}/{pom.xml,src/main} cli/target/quick/lib/old.jar
                touch -d 2002-01-01 cli/target/quick/built
                touch {dev,integration,benchmarks}/pom.xml
                """);
        String launch = "PATH=$PWD/bin:$PATH JAVA_HOME=. bash launcher";

        assertThat(shell.run(launch).text()).isEqualTo("old.jar\n");
        assertThat(shell.run("touch core/src/main/A.java; " + launch).text())
                .startsWith("stormfold: building")
                .endsWith("libraries\nnew.jar\n");
    }
}
