package dev.fixproof.api.report;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** Small SARIF reports. */
public final class Sarif {
    private Sarif() {}

    public static String of(String tool, String... results) {
        return """
                {"runs": [{"tool": {"driver": {"name": "%s"}}, "results": [%s]}]}""".formatted(tool, Stream.of(results).collect(joining(",")));
    }

    public static String result(int line, String code) {
        return """
                {"ruleId": "SQL", "level": "error", "message": {"text": "A query is joined."},
                 "locations": [{"physicalLocation": {"artifactLocation": {"uri": "app.py"},
                   "region": {"startLine": %d, "snippet": {"text": "%s"}}}}]}""".formatted(line, code);
    }
}
