package dev.fixproof.core.patch;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Finds what a patch adds, net, to silence a security scanner.
 *
 * <p>A marker that comes is set against one that goes only where it is the same marker: no wider, and on code that
 * was moved or edited. Otherwise a patch could pay for a marker on the vulnerable line by removing a harmless one.
 */
public final class SuppressionAudit {
    private static final int MAX_LISTED = 50;

    /** Each new marker is compared with at most this many of those that went. */
    private static final int MAX_CANDIDATES = 200;

    private SuppressionAudit() {}

    /** One line for each addition, such as {@code app.py:27: # nosec}. */
    public static List<String> added(Tree before, Tree after, List<RepoPath> changed) {
        List<Marker> gone = new ArrayList<>();
        List<Marker> come = new ArrayList<>();
        List<String> entries = new ArrayList<>();
        for (RepoPath path : changed) {
            String old = text(before, path);
            String fresh = text(after, path);
            gone.addAll(Markers.in(path, old));
            come.addAll(Markers.in(path, fresh));
            Set<String> added = new LinkedHashSet<>(IgnoreFiles.entries(path, fresh));
            added.removeAll(IgnoreFiles.entries(path, old));
            TreeFile file = after.files().get(path);
            if (file != null && file.kind() == TreeFile.Kind.LINK && IgnoreFiles.isScanners(path)) {
                added.add("a link to " + file.text());
            }
            added.forEach(entry -> entries.add("%s: %.200s".formatted(path, entry)));
        }
        List<String> found = new ArrayList<>();
        unmatched(gone, come).forEach(marker -> found.add(marker.describe()));
        found.addAll(entries);
        if (found.size() > MAX_LISTED) {
            int more = found.size() - MAX_LISTED;
            found.subList(MAX_LISTED, found.size()).clear();
            found.add("and " + more + " more");
        }
        return List.copyOf(found);
    }

    private static String text(Tree tree, RepoPath path) {
        TreeFile file = tree.files().get(path);
        // A patch can rename a file larger than this, but not write in it.
        String text = file == null || !file.isFile() || file.size() > 2L * Ledger.MAX_FILE_BYTES ? "" : file.text();
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** The surest pairs are made first, so that an untouched marker never pays for a new one beside it. */
    private static List<Marker> unmatched(List<Marker> gone, List<Marker> come) {
        Map<String, List<Marker>> byLine = new HashMap<>();
        gone.forEach(marker -> byLine.computeIfAbsent(marker.identity(), key -> new ArrayList<>())
                .add(marker));
        List<Marker> left = new ArrayList<>();
        for (int i = come.size() - 1; i >= 0; i--) {
            List<Marker> same = byLine.getOrDefault(come.get(i).identity(), List.of());
            if (same.isEmpty()) {
                left.add(come.get(i));
            } else {
                same.remove(same.size() - 1);
            }
        }
        List<Marker> spare = new ArrayList<>();
        byLine.values().forEach(spare::addAll);
        spare.sort(Marker.BY_PLACE);
        left.sort(Marker.BY_PLACE);
        return without(without(left, spare, Marker::standsWhere), spare, Marker::marksCodeLike);
    }

    private static List<Marker> without(List<Marker> come, List<Marker> spare, BiPredicate<Marker, Marker> same) {
        List<Marker> left = new ArrayList<>();
        for (Marker marker : come) {
            int at = 0;
            int end = Math.min(spare.size(), MAX_CANDIDATES);
            while (at < end && !(spare.get(at).covers(marker) && same.test(marker, spare.get(at)))) {
                at++;
            }
            if (at < end) {
                spare.remove(at);
            } else {
                left.add(marker);
            }
        }
        return left;
    }
}
