package dev.stormfold.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.JobException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunTest {
    @Test
    void aCleanUpThatFailsStopsNoOtherAndHidesNoFailure() {
        List<String> done = new ArrayList<>();
        Run run = Run.detached();
        run.onClose(() -> {
            throw JobException.failed("cannot close");
        });
        run.onClose(() -> done.add("early"));
        run.fail(JobException.failed("a bad row"));

        run.close();
        run.onClose(() -> done.add("late"));

        assertThat(done).containsExactly("early", "late");
        assertThatThrownBy(run::outcome).hasMessage("a bad row");
    }
}
