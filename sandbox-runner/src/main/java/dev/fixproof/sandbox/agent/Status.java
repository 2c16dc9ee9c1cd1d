package dev.fixproof.sandbox.agent;

import dev.fixproof.core.sandbox.Limit;
import java.util.EnumSet;
import java.util.Set;

/** What an agent says of its container. The counts are totals since it started. */
record Status(boolean commandAlive, boolean daemonAlive, long refusedForks, long memoryKills, boolean diskFull) {
    static final Status NEW = new Status(false, false, 0, 0, false);

    static Status parse(String line) {
        String[] words = line.split(" ", -1);
        return new Status(
                words[0].equals("1"),
                words[1].equals("1"),
                Long.parseLong(words[2]),
                Long.parseLong(words[3]),
                words[4].equals("1"));
    }

    Set<Limit> limitsHitSince(Status earlier) {
        Set<Limit> hit = EnumSet.noneOf(Limit.class);
        if (refusedForks > earlier.refusedForks) {
            hit.add(Limit.PROCESSES);
        }
        if (memoryKills > earlier.memoryKills) {
            hit.add(Limit.MEMORY);
        }
        if (diskFull) {
            hit.add(Limit.DISK);
        }
        return hit;
    }
}
