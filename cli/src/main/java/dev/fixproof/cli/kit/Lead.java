package dev.fixproof.cli.kit;

import static dev.fixproof.cli.shell.Shell.wrongCall;

import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.report.Alert;
import dev.fixproof.core.report.Reports;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a finding says of the hole.
 *
 * @param evidence of a dynamic finding, what the scanner saw in the answer
 */
record Lead(
        @Nullable String cwe,
        @Nullable String path,
        int line,
        @Nullable String evidence,
        Alert.@Nullable Request request,
        @Nullable String packageUrl,
        List<String> fixedVersions) {

    static final Lead NONE = new Lead(null, null, 0, null, null, null, List.of());

    private static final int LISTED = 40;

    static Lead of(JsonNode finding) {
        JsonNode request = finding.path("request");
        return new Lead(
                finding.path("cwe").stringValue(null),
                finding.path("path").stringValue(null),
                finding.path("line").asInt(0),
                finding.path("snippet").stringValue(null),
                request.isObject() ? Json.mapper().treeToValue(request, Alert.Request.class) : null,
                finding.path("packageUrl").stringValue(null),
                finding.path("fixedVersions")
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList());
    }

    /** Findings are numbered among those of a package or a family; a report with none of those offers all of its own. */
    static Lead inReport(Path report, @Nullable Integer pick, Terminal terminal) throws IOException {
        if (!Files.isRegularFile(report)) {
            throw wrongCall("--report: %s is not a file.".formatted(report));
        }
        List<Alert> all = new ArrayList<>();
        try (InputStream in = Files.newInputStream(report)) {
            Reports.read(in, all::add);
        }
        List<Alert> covered = all.stream()
                .filter(alert -> alert.dependency() != null
                        || (alert.cwe() != null
                                && Scaffold.familyOf(alert.cwe()).isPresent()))
                .toList();
        List<Alert> alerts = covered.isEmpty() ? all : covered;
        if (alerts.isEmpty()) {
            throw wrongCall("--report: %s holds no finding.".formatted(report));
        }
        int chosen = Objects.requireNonNullElse(pick, alerts.size() == 1 ? 1 : 0);
        if (chosen < 1 || chosen > alerts.size()) {
            for (int i = 0; i < Math.min(LISTED, alerts.size()); i++) {
                Alert alert = alerts.get(i);
                terminal.note("%3d  %s  %s%s"
                        .formatted(i + 1, alert.title(), alert.path(), alert.line() == null ? "" : ":" + alert.line()));
            }
            throw wrongCall("Choose one of the report's findings with --pick, from 1 to %d.".formatted(alerts.size()));
        }
        Alert alert = alerts.get(chosen - 1);
        Alert.Dependency dependency = alert.dependency();
        return new Lead(
                alert.cwe(),
                alert.path(),
                Objects.requireNonNullElse(alert.line(), 0),
                alert.snippet(),
                alert.request(),
                dependency == null ? null : dependency.purl(),
                dependency == null ? List.of() : dependency.fixedVersions());
    }
}
