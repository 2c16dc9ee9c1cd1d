package dev.fixproof.core.dependency;

import java.util.List;
import java.util.Optional;

/** What the lockfiles of npm, pnpm and Yarn have in common. */
interface NpmLock {

    /**
     * One locked package.
     *
     * @param alias the name that code imports it by, which is usually its own
     * @param resolved its tarball's address, or whatever else says where it comes from; may be empty
     */
    record Entry(String place, String alias, String name, String version, String resolved, String checksum) {}

    /** A package's need of another, and the version that the lockfile meets it with. */
    record Edge(String from, String range, Optional<String> version) {}

    List<Entry> entries();

    /** Every need that a locked package has of this one, and cannot do without. */
    List<Edge> edgesTo(String name, List<String> overrides);

    /** The version that a workspace's dependency is locked at. The root's workspace is empty. */
    Optional<String> versionFor(String workspace, String alias, String range, List<String> overrides);

    /** Where a name ends in "name@range" or "@scope/name@range". */
    static int endOfName(String descriptor) {
        int at = descriptor.indexOf('@', 1);
        return at < 0 ? descriptor.length() : at;
    }

    static String nameOf(String descriptor) {
        return descriptor.substring(0, endOfName(descriptor));
    }

    static String afterName(String descriptor) {
        return descriptor.substring(Math.min(descriptor.length(), endOfName(descriptor) + 1));
    }
}
