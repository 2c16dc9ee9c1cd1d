package dev.fixproof.core.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/** The rules that entries from outside must meet before they become a {@link Tree}. */
public final class Layout {
    /** The kernel gives up after this many, so a longer chain leads nowhere. */
    private static final int MAX_HOPS = 40;

    private static final int MAX_STEPS = 512;

    private Layout() {}

    /** Some entry that lies beneath a path. */
    public static Optional<RepoPath> beneath(NavigableMap<RepoPath, TreeFile> files, RepoPath path) {
        String prefix = path.value() + "/";
        // No name sorts before the character 1, since none may hold a NUL.
        return Optional.ofNullable(files.ceilingKey(new RepoPath(prefix + (char) 1)))
                .filter(next -> next.value().startsWith(prefix));
    }

    /** Drops the entries of directories that are not empty, and gives any file or link that has an entry beneath. */
    public static Optional<RepoPath> settle(NavigableMap<RepoPath, TreeFile> files) {
        for (RepoPath path : List.copyOf(files.keySet())) {
            if (beneath(files, path).isPresent()) {
                TreeFile parent = files.remove(path);
                if (parent != null && parent.kind() != TreeFile.Kind.DIRECTORY) {
                    return Optional.of(path);
                }
            }
        }
        return Optional.empty();
    }

    /** Whether an entry is a link that, followed through the tree's other links, ends outside it or in its .git. */
    public static boolean leadsOut(Map<RepoPath, TreeFile> files, RepoPath link) {
        TreeFile start = files.get(link);
        if (start == null || start.kind() != TreeFile.Kind.LINK) {
            return false;
        }
        List<String> here = new ArrayList<>(List.of(link.value().split("/", -1)));
        Deque<String> ahead = new ArrayDeque<>(List.of(here.remove(here.size() - 1)));
        int hops = 0;
        for (int step = 0; !ahead.isEmpty() && hops <= MAX_HOPS; step++) {
            String name = ahead.pop();
            if (step > MAX_STEPS || (name.equals("..") && here.isEmpty())) {
                return true;
            } else if (name.equals("..")) {
                here.remove(here.size() - 1);
            } else if (!name.isEmpty() && !name.equals(".")) {
                here.add(name);
                Optional<RepoPath> reached = RepoPath.parse(String.join("/", here));
                if (reached.isEmpty()) {
                    return true;
                }
                TreeFile entry = files.get(reached.get());
                if (entry != null && entry.kind() == TreeFile.Kind.LINK) {
                    String target = entry.size() > RepoPath.MAX_LENGTH ? "" : entry.text();
                    if (target.isEmpty() || target.startsWith("/")) {
                        return true;
                    }
                    here.remove(here.size() - 1);
                    String[] names = target.split("/", -1);
                    for (int i = names.length - 1; i >= 0; i--) {
                        ahead.push(names[i]);
                    }
                    hops++;
                }
            }
        }
        return false;
    }
}
