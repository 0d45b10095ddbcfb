package dev.stormfold.integration.cluster;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The one case of the {@link Proof} that every build runs. */
@ExtendWith(SharedCluster.class)
class LostWorkerTest {
    @Test
    void aKilledWorkerChangesNoByteOfTheResult(@TempDir Path directory) throws Exception {
        try (Trial trial = new BoundedTrial(directory, 1200)) {
            Fault.killBusiest(trial);
            trial.finish();
        }
    }
}
