package dev.fixproof.core.report;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The formats that Fixproof imports, told apart by which keys a report has. */
public enum ReportFormat {
    SARIF,
    SEMGREP,
    TRIVY,
    GRYPE,
    OSV,
    SNYK,
    GITLAB_SAST,
    BANDIT,
    ZAP,
    NUCLEI,
    /** Alerts as Fixproof itself prints them. */
    FIXPROOF;

    private static final String KNOWN = "Fixproof reads SARIF 2.1.0, and the JSON of Semgrep, Trivy, Grype,"
            + " OSV-Scanner, Snyk, GitLab, Bandit, ZAP and Nuclei.";

    private static final List<String> OUTER_KEYS = List.of(("runs matches site SchemaVersion Results ArtifactName"
                    + " template-id templateID fingerprint triage rule results errors paths generated_at metrics"
                    + " experimental_config vulnerabilities scan remediations version bomFormat ok error"
                    + " dependencyCount type data")
            .split(" ", -1));

    private static final List<String> TELLING_KEYS = Stream.concat(
                    OUTER_KEYS.stream(),
                    Stream.of(
                            "results.*.check_id",
                            "results.*.test_id",
                            "results.*.packages",
                            "vulnerabilities.*.location",
                            "vulnerabilities.*.packageName"))
            .toList();

    FormatReader reader(Document document) {
        return switch (this) {
            case SARIF -> new SarifReader(document);
            case SEMGREP -> new SemgrepReader(document);
            case TRIVY -> new TrivyReader(document);
            case GRYPE -> new GrypeReader(document);
            case OSV -> new OsvReader(document);
            case SNYK -> new SnykReader(document);
            case GITLAB_SAST -> new GitLabReader(document);
            case BANDIT -> new BanditReader(document);
            case ZAP -> new ZapReader(document);
            case NUCLEI -> new NucleiReader(document);
            case FIXPROOF -> new FixproofReader(document);
        };
    }

    static ReportFormat of(Document document) {
        List<ReportFormat> found = new ArrayList<>();
        eachTop(document, TELLING_KEYS, (keys, place) -> {
            ReportFormat format = withKeys(keys);
            if (format == null) {
                throw place.invalid("this is JSON, but not a scanner's report. " + KNOWN);
            } else if (found.isEmpty()) {
                found.add(format);
            } else if (found.get(0) != format) {
                throw place.invalid("a %s report follows a %s one. Import them one at a time."
                        .formatted(Words.of(format), Words.of(found.get(0))));
            }
        });
        if (found.isEmpty()) {
            throw new FixproofException(
                    ErrorCode.INVALID_REPORT, "The report is empty, so it can't be told from a scan that crashed.");
        }
        return found.get(0);
    }

    static boolean isReport(Document document) {
        return anyTop(document, OUTER_KEYS, keys -> withKeys(keys) != null);
    }

    static boolean isEnvelope(Document document) {
        return anyTop(document, OUTER_KEYS, keys -> any(keys, "type", "data") && withKeys(keys) == null);
    }

    private static boolean anyTop(Document document, List<String> wanted, Predicate<Set<String>> test) {
        boolean[] any = {false};
        eachTop(document, wanted, (keys, place) -> any[0] |= test.test(keys));
        return any[0];
    }

    /** Says which of the wanted keys each top-level object has. */
    private static void eachTop(Document document, List<String> wanted, BiConsumer<Set<String>, Walk.Place> handler) {
        Set<String> keys = new HashSet<>();
        Walk walk = document.walk();
        wanted.forEach(key -> walk.entering(key, place -> keys.add(key)));
        walk.leaving("", place -> {
                    handler.accept(keys, place);
                    keys.clear();
                })
                .run();
    }

    private static @Nullable ReportFormat withKeys(Set<String> keys) {
        if (keys.contains("runs")) {
            return SARIF;
        } else if (any(keys, "template-id", "templateID")) {
            return NUCLEI;
        } else if (any(keys, "SchemaVersion", "ArtifactName", "Results")) {
            return TRIVY;
        } else if (keys.contains("matches")) {
            return GRYPE;
        } else if (keys.contains("site")) {
            return ZAP;
        } else if (keys.contains("results")) {
            return withResults(keys);
        } else if (keys.contains("vulnerabilities") && !keys.contains("bomFormat")) {
            if (any(keys, "ok", "dependencyCount", "vulnerabilities.*.packageName")) {
                return SNYK;
            }
            return any(keys, "scan", "remediations", "version", "vulnerabilities.*.location") ? GITLAB_SAST : null;
        } else if (keys.contains("ok") && keys.contains("error")) {
            return SNYK;
        }
        return keys.contains("rule") && any(keys, "fingerprint", "triage") ? FIXPROOF : null;
    }

    /** Three tools call their list "results", and a clean scan has no result to tell them apart by. */
    private static ReportFormat withResults(Set<String> keys) {
        if (keys.contains("results.*.check_id")) {
            return SEMGREP;
        } else if (any(keys, "results.*.test_id", "generated_at", "metrics")) {
            return BANDIT;
        } else if (any(keys, "results.*.packages", "experimental_config")) {
            return OSV;
        }
        return any(keys, "errors", "paths", "version") ? SEMGREP : OSV;
    }

    private static boolean any(Set<String> keys, String... wanted) {
        return Stream.of(wanted).anyMatch(keys::contains);
    }
}
