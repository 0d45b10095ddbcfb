package dev.stormfold.core.input;

import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.stormfold.core.JobException;
import dev.stormfold.core.storage.Storage;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The system's word on which files were written. It only hastens a look: it says nothing of a network disk, and has quotas. */
final class Tipoffs {
    private Map<Path, WatchKey> watched = Map.of();
    private @Nullable WatchService service;

    /** Listens to just these directories. Returns whether any is new, so that earlier writes in it went unheard. */
    boolean listenTo(List<Stat> directories) {
        Map<Path, WatchKey> before = new HashMap<>(watched);
        watched = new HashMap<>();
        boolean added = false;
        for (Stat directory : directories) {
            WatchKey key = before.remove(directory.path());
            try {
                if (Storage.isMounted(directory.path()) && !watched.containsKey(directory.path())) {
                    service =
                            service != null ? service : FileSystems.getDefault().newWatchService();
                    boolean isNew = key == null || !key.isValid();
                    watched.put(directory.path(), isNew ? directory.path().register(service, ENTRY_MODIFY) : key);
                    added |= isNew;
                }
            } catch (IOException overQuota) {
                // Searches still find what is written there.
            }
        }
        before.values().forEach(WatchKey::cancel);
        return added;
    }

    /** Tells of the paths that were written since the last call. Returns false if there were too many to keep. */
    boolean drain(Consumer<Path> written) {
        boolean all = true;
        for (int left = watched.size(); left > 0 && service != null; left--) {
            WatchKey key = service.poll();
            if (key == null) {
                break;
            }
            for (WatchEvent<?> event : key.pollEvents()) {
                if (event.context() instanceof Path name) {
                    written.accept(((Path) key.watchable()).resolve(name));
                } else {
                    all = false;
                }
            }
            key.reset();
        }
        return all;
    }

    void close() {
        try {
            if (service != null) {
                service.close();
            }
        } catch (IOException e) {
            throw JobException.cannot("stop watching the input", e);
        }
    }
}
