package dev.fixproof.core.kit;

import org.jspecify.annotations.Nullable;

/**
 * One way to exploit the finding.
 *
 * @param reported the fixer may see this entry; otherwise it is held out
 * @param fresh it gets a newly started target of its own
 * @param seconds its own time limit, in place of the kit's
 * @param advisory the advisory that it covers, such as a CVE id
 */
public record Attack(
        String name,
        boolean reported,
        boolean fresh,
        Action action,
        Fires fires,
        @Nullable Double seconds,
        @Nullable String advisory) {}
