package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Dependency;
import dev.fixproof.core.report.Alert.Kind;
import dev.fixproof.core.report.Alert.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An alert as its reader found it: secrets and all, and not yet told apart from its twins. */
final class Draft {
    final Scan scan;
    final String rule;
    final List<String> cwes = new ArrayList<>();
    Kind kind;
    Severity severity = Severity.UNKNOWN;
    boolean suppressed;
    int line = -1;
    int endLine = -1;
    int column = -1;

    @Nullable
    String path;

    /** The rule's name or summary, which says nothing of this one result. */
    @Nullable
    String title;

    /** A title that a person wrote, which stands even for a secret. */
    @Nullable
    String editedTitle;

    @Nullable
    String message;

    @Nullable
    String snippet;

    @Nullable
    Dependency dependency;

    @Nullable
    Request request;

    /** The tool's own fingerprint, if it survives a moved line. */
    @Nullable
    String toolFingerprint;

    /** Stands in for the path in the fingerprint, where the path changes from scan to scan. */
    @Nullable
    String stablePath;

    /** A fingerprint that is settled already, because it came from Fixproof or from a vendor's own id. */
    @Nullable
    String fingerprint;

    int occurrence;

    Draft(Scan scan, Kind kind, String rule) {
        this.scan = scan;
        this.kind = kind;
        this.rule = Text.name(rule);
    }

    void locate(@Nullable String file, Node start, Node end) {
        path = Text.path(file);
        line = start.number();
        endLine = Math.max(line, end.number());
    }

    void addCwes(List<String> spellings) {
        for (String spelling : spellings) {
            String cwe = Text.cwe(spelling);
            if (cwe != null) {
                cwes.add(cwe);
            }
        }
    }

    /** Sets the snippet, once located. Where its lines are numbered, keeps only the alert's own, without numbers. */
    void quote(@Nullable String code) {
        snippet = code == null ? null : Snippets.ownLines(code, line, endLine);
    }

    /** Finishes an alert that stands alone, with no others in its report. */
    Alert toAlert() {
        Secrets.classify(this);
        return toAlert(kind == Kind.SECRET, occurrence);
    }

    /** Finishes the alert; where its text may quote a secret, without that text. */
    Alert toAlert(boolean withholdText, int number) {
        String said = withholdText ? null : Text.prose(message);
        String heading = kind == Kind.SECRET ? "Exposed secret: " + rule : title != null ? title : firstSentence(said);
        return new Alert(
                rule,
                withholdText ? Secrets.withoutQuery(path) : path,
                line > 0 ? line : null,
                cwes.isEmpty() ? null : cwes.get(0),
                severity,
                kind,
                Text.name(editedTitle != null ? editedTitle : heading),
                said,
                withholdText ? null : Text.prose(snippet),
                dependency,
                withholdText ? null : request,
                suppressed,
                scan.tool(),
                scan.category(),
                Objects.requireNonNullElseGet(fingerprint, () -> Fingerprint.of(this, withholdText)),
                number);
    }

    private String firstSentence(@Nullable String said) {
        if (said == null) {
            return rule;
        }
        String first = said.strip().lines().findFirst().orElse(rule);
        int stop = first.indexOf(". ");
        return stop > 0 ? first.substring(0, stop + 1) : first;
    }
}
