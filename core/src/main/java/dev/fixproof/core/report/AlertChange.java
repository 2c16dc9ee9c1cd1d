package dev.fixproof.core.report;

import java.io.InputStream;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A vendor's word, by webhook, that one alert is open or closed. Each reader goes by the body alone, since no vendor
 * signs its event header, and gives nothing for a ping or an event that it does not know.
 *
 * @param at when the vendor made the change, where it says so
 */
public record AlertChange(
        Alert alert, boolean open, @Nullable Instant at) {

    /** Keeps these alerts out of the reach of a full scan by the same tool, which knows them by other names. */
    static final String CATEGORY = "webhook";

    /** Code scanning and Dependabot alerts. */
    public static List<AlertChange> fromGitHub(InputStream body) {
        return read(body, GitHubEvents::read);
    }

    public static List<AlertChange> fromSnyk(InputStream body) {
        return read(body, SnykEvents::read);
    }

    public static List<AlertChange> fromSemgrep(InputStream body) {
        return read(body, SemgrepEvents::read);
    }

    public static List<AlertChange> fromGitLab(InputStream body) {
        return read(body, GitLabEvents::read);
    }

    private static List<AlertChange> read(InputStream body, Function<Document, List<AlertChange>> reader) {
        try (Document document = Document.spool(body)) {
            return reader.apply(document);
        }
    }

    static AlertChange of(Draft draft, boolean open, Node time) {
        try {
            String written = time.text();
            return new AlertChange(
                    draft.toAlert(),
                    open,
                    written == null ? null : OffsetDateTime.parse(written).toInstant());
        } catch (DateTimeParseException notATime) {
            return new AlertChange(draft.toAlert(), open, null);
        }
    }
}
