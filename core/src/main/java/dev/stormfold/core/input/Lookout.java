package dev.stormfold.core.input;

import static dev.stormfold.core.input.FollowedFile.NEVER;

import dev.stormfold.core.run.Run;
import dev.stormfold.core.storage.Storage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a roster in step with the disk. It often glances at the directories and the recent files, and seldom searches
 * everything. When there are more files than the recent ones, it takes tip-offs about the others.
 */
final class Lookout {
    // How many times its cost each chore rests, and the least rest between searches for no reason, in microseconds.
    private static final int GLANCE_REST = 500;
    private static final int SEARCH_REST = 1000;
    private static final int WANTED_SEARCH_REST = 20;
    private static final long LEAST_SEARCH_REST = 500_000;

    private final List<FilePattern> patterns;
    private final Roster roster;
    private final Run run;

    /** In a remote file system each look at a file is a call, and one listing tells of them all. So it only searches. */
    private final boolean remote;

    private final Pace glances = new Pace();
    private final Pace searches = new Pace();
    private final Tipoffs tipoffs = new Tipoffs();
    private final Map<Path, FollowedFile> byPath = new HashMap<>();
    private List<Stat> directories = List.of();
    private List<Path> missing = List.of();
    private long searchedAt = NEVER;
    private boolean wanted;

    /** The files that have changed, during one glance or search. */
    private final List<FollowedFile> active = new ArrayList<>();

    Lookout(List<FilePattern> patterns, Roster roster, Run run) {
        this.patterns = patterns;
        this.roster = roster;
        this.run = run;
        remote = patterns.stream().anyMatch(pattern -> !Storage.isMounted(pattern.directory()));
    }

    /** When the last search began. */
    long searchedAt() {
        return searchedAt;
    }

    void searchSoon() {
        wanted = true;
    }

    /** Does whichever chores are due. */
    void watch(long now) {
        if (!tipoffs.drain(path -> lookAt(byPath.get(path), now))) {
            wanted = true;
        }
        if (!remote && glances.isDue(now, GLANCE_REST, 0)) {
            glance(now);
            glances.took(now, run.surroundings().now());
        }
        int rest = wanted || remote ? WANTED_SEARCH_REST : SEARCH_REST;
        if (searches.isDue(now, rest, wanted ? 0 : LEAST_SEARCH_REST)) {
            long start = run.surroundings().now();
            search(start);
            searches.took(start, run.surroundings().now());
        }
        if (!active.isEmpty()) {
            roster.keepOpen(active);
            active.clear();
        }
    }

    private void glance(long now) {
        for (int i = 0; i < directories.size() && !wanted; i++) {
            wanted = !directories.get(i).equals(Stat.of(directories.get(i).path()));
        }
        roster.recent().forEach(file -> lookAt(file, now));
    }

    private void lookAt(@Nullable FollowedFile file, long now) {
        if (file == null || !roster.has(file)) {
            return;
        }
        Stat seen = file.look();
        if (seen != null) {
            update(file, seen, now);
        } else if (!isAway(file)) {
            wanted = true;
        }
    }

    private void update(FollowedFile file, Stat seen, long now) {
        boolean written = !seen.isAsFullAs(file.stat);
        file.stat = seen;
        if (written) {
            file.changedAt = now;
            file.heldUntil = NEVER;
            active.add(file);
            roster.report(file);
        }
    }

    private void search(long now) {
        if (searchedAt == NEVER) {
            roster.resume();
            active.addAll(roster.all());
        }
        searchedAt = now;
        wanted = false;
        Listing listing = new Listing(patterns);
        directories = listing.directories();
        for (Path directory : listing.missing()) {
            if (!missing.contains(directory)) {
                run.notice("the directory " + directory + " is missing; waiting for it to come back");
            }
        }
        missing = listing.missing();
        Set<String> claimed = new HashSet<>();
        for (FollowedFile file : roster.all()) {
            if (!isAway(file)) {
                locate(file, listing, claimed, now);
            }
        }
        addNew(listing, claimed, now);
        if (!roster.displaced().isEmpty()) {
            Heirs heirs = new Heirs(roster, listing, claimed);
            for (FollowedFile file : List.copyOf(roster.displaced())) {
                if (heirs.handOver(file)) {
                    arrive(file, listing);
                }
            }
            // A file that was emptied after it was copied is now a new one.
            addNew(listing, claimed, now);
            wanted = !roster.displaced().isEmpty();
        }
        if (roster.all().size() > Roster.MOST_OPEN) {
            byPath.clear();
            roster.all().forEach(file -> byPath.put(file.stat.path(), file));
            wanted |= tipoffs.listenTo(directories);
        }
    }

    void close() {
        tipoffs.close();
    }

    private boolean isAway(FollowedFile file) {
        return !missing.isEmpty() && missing.stream().anyMatch(file.stat.path()::startsWith);
    }

    private void addNew(Listing listing, Set<String> claimed, long now) {
        List<Stat> found = new ArrayList<>();
        for (Stat stat : listing.files()) {
            if (claimed.add(stat.key())) {
                found.add(stat);
            }
        }
        found.sort(Comparator.comparing(stat -> stat.path().toString()));
        found.forEach(stat -> active.add(roster.add(stat, now)));
    }

    /** Finds a file by its inode: among those that are followed, where it was, or beside that. */
    private void locate(FollowedFile file, Listing listing, Set<String> claimed, long now) {
        Stat seen = listing.withKey(file.stat.key());
        if (seen == null) {
            seen = outside(file, listing);
        }
        boolean moved = seen != null && (file.isLost() || !seen.path().equals(file.stat.path()));
        if (seen != null && (claimed.contains(seen.key()) || !isStill(file, seen, moved))) {
            file.stat = file.stat.withoutKey();
            seen = null;
        }
        if (seen != null) {
            claimed.add(seen.key());
            update(file, seen, now);
            if (moved) {
                arrive(file, listing);
            }
        } else if (!file.isLost()) {
            file.lostAt = now;
            roster.changed(file);
        }
    }

    private static @Nullable Stat outside(FollowedFile file, Listing listing) {
        Stat seen = file.isLost() ? null : file.look();
        if (seen != null) {
            return seen;
        }
        for (Stat other : listing.beside(file.stat.path())) {
            if (other.key().equals(file.stat.key())) {
                return file.isOpen() || file.isStarted() || Rotation.gives(file.home, other.path()) ? other : null;
            }
        }
        return null;
    }

    /** Whether a file's inode is still its own. */
    private static boolean isStill(FollowedFile file, Stat seen, boolean moved) {
        if (file.isOpen()) {
            return true;
        }
        return file.stat.mayBe(seen) && (!moved || seen.isAsFullAs(file.stat) || file.readOf(seen, false) != null);
    }

    private void arrive(FollowedFile file, Listing listing) {
        file.lostAt = NEVER;
        file.complete = false;
        if (listing.has(file.stat.path())) {
            file.home = file.stat.path();
        }
        active.add(file);
        roster.changed(file);
    }
}
