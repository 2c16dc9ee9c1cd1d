package dev.fixproof.api.report;

import dev.fixproof.core.report.Alert;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** What one full scan covers within a project and branch. */
record Scope(String tool, String category) {

    /** The caller's category narrows the report's own. */
    static Scope of(String tool, @Nullable String given, String own) {
        return new Scope(tool, given == null ? own : own.isEmpty() ? given : given + "/" + own);
    }

    /** The stored identity, which must differ between categories, and stay short enough to index. */
    String identityOf(Alert alert) {
        return category.isEmpty()
                ? alert.identity()
                : alert.identity() + ":" + DigestUtils.sha256Hex(category).substring(0, 12);
    }
}
