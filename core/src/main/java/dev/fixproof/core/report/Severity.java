package dev.fixproof.core.report;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How grave a finding is, gravest first. */
public enum Severity {
    CRITICAL,
    HIGH,
    MEDIUM,
    LOW,
    INFO,
    UNKNOWN;

    /** Reads a scanner's own word, or a SARIF level. */
    static Severity ofWord(@Nullable String word) {
        return switch (word == null ? "" : word.strip().toLowerCase(Locale.ROOT)) {
            case "critical" -> CRITICAL;
            case "high", "error" -> HIGH;
            case "medium", "moderate", "warning" -> MEDIUM;
            case "low", "note" -> LOW;
            case "info", "informational", "negligible", "none" -> INFO;
            default -> UNKNOWN;
        };
    }

    /** Reads a CVSS score. Zero is what tools write for "not scored", so it counts as missing. */
    static Severity ofScore(@Nullable String score) {
        try {
            double value = score == null ? 0 : Double.parseDouble(score);
            return value >= 9 ? CRITICAL : value >= 7 ? HIGH : value >= 4 ? MEDIUM : value > 0 ? LOW : UNKNOWN;
        } catch (NumberFormatException notAScore) {
            return UNKNOWN;
        }
    }

    Severity orElse(Severity other) {
        return this == UNKNOWN ? other : this;
    }
}
