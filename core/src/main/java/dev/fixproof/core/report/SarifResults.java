package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Dependency;
import dev.fixproof.core.report.Alert.Kind;
import dev.fixproof.core.report.Alert.Request;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one SARIF result. */
final class SarifResults {
    private static final int MAX_ARGUMENT = 300;
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{|}}|\\{(\\d{1,4})}");
    private static final Pattern ADVISORY = Pattern.compile("(?:CVE|GHSA|SNYK|PYSEC|RUSTSEC|OSV|GO|MAL|DSA|DLA)-");
    private static final Set<String> CONFIGURATION_TOOLS =
            Set.of("kics", "checkov", "dockle", "hadolint", "tfsec", "terrascan", "kubescape", "snyk iac");

    private SarifResults() {}

    static Draft draft(Node result, SarifRun run) {
        SarifRule rule = run.ruleOf(result);
        String id = result.at("ruleId").or(result.at("rule", "id")).textOr(rule.id());
        if (id.isEmpty() && !result.at("message").exists()) {
            throw new Node.Missing("message");
        }
        Draft draft = new Draft(run.scan(), rule.kind(), id.isEmpty() ? "unnamed" : id);
        Node location = result.first("locations");
        Node region = location.at("physicalLocation", "region");
        Node artifact = location.at("physicalLocation", "artifactLocation").or(result.at("analysisTarget"));
        draft.locate(run.paths.resolve(artifact), region.at("startLine"), region.at("endLine"));
        draft.column = region.at("startColumn").number();
        draft.quote(region.text("snippet", "text"));
        draft.title = rule.title();
        draft.message = message(result.at("message"), run, rule);
        draft.severity = severity(result, rule);
        draft.suppressed = result.items("suppressions").stream()
                .anyMatch(suppression -> !suppression.at("status").is("rejected"));
        draft.addCwes(SarifRule.cwesAmong(result.items("taxa")));
        draft.addCwes(rule.relatedCwes());
        draft.addCwes(rule.taggedCwes());
        draft.addCwes(SarifRule.cwesIn(result.at("properties")));
        draft.toolFingerprint = SarifFingerprints.real(result, draft);
        if (draft.path == null) {
            draft.stablePath = location.first("logicalLocations").either("fullyQualifiedName", "name");
        }
        if (Secrets.tagged(result.texts("properties", "tags"))) {
            draft.kind = Kind.SECRET;
        } else if (draft.kind == Kind.CODE) {
            classify(draft, result, rule);
        }
        return draft;
    }

    private static void classify(Draft draft, Node result, SarifRule rule) {
        Node web = result.at("webRequest");
        Dependency named = SarifPackages.inMessage(draft.message);
        if (web.exists() || (draft.path != null && draft.path.startsWith("http") && draft.path.contains("://"))) {
            draft.kind = Kind.DYNAMIC;
            draft.request = Requests.parse(
                    null,
                    new Request(
                            web.at("method").textOr("GET"),
                            web.at("target").textOr(draft.path == null ? "" : draft.path),
                            null,
                            result.first("locations").text("properties", "attack"),
                            Requests.headers(web.at("headers")),
                            web.text("body", "text")));
        } else if (named != null || ADVISORY.matcher(draft.rule).lookingAt()) {
            draft.kind = Kind.DEPENDENCY;
            draft.dependency = named != null ? named : rule.dependency();
        } else if (CONFIGURATION_TOOLS.contains(draft.scan.tool().toLowerCase(Locale.ROOT))) {
            draft.kind = Kind.CONFIGURATION;
        }
    }

    private static Severity severity(Node result, SarifRule rule) {
        return Severity.ofScore(result.text("properties", "security-severity"))
                .orElse(rule.scored())
                .orElse(Severity.ofWord(result.text("level")))
                .orElse(result.at("kind").textOr("fail").equalsIgnoreCase("fail") ? rule.level() : Severity.INFO)
                .orElse(Severity.MEDIUM);
    }

    private static @Nullable String message(Node message, SarifRun run, SarifRule rule) {
        String own = message.either("text", "markdown");
        List<Node> arguments = message.items("arguments");
        if (own != null && arguments.isEmpty()) {
            return own;
        }
        String template = own != null
                ? own
                : run.message(rule, message.at("id").textOr("")).text();
        if (template == null) {
            return null;
        }
        return PLACEHOLDER.matcher(template).replaceAll(found -> {
            if (found.group(1) == null) {
                return found.group().substring(1);
            }
            int index = Integer.parseInt(found.group(1));
            String argument = index < arguments.size() ? arguments.get(index).textOr("") : found.group();
            return Matcher.quoteReplacement(Text.clip(argument, MAX_ARGUMENT));
        });
    }
}
