package dev.fixproof.cli.kit;

import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Guesses the request that reaches a line of code, from the route and the parameter nearest to it. */
final class Routes {
    private static final Pattern ROUTE = Pattern.compile(
            "(?i)(?:[.@](get|post|put|patch|delete|route|request|createContext)(?:Mapping)?\\(\\s*(?:\\w+\\s*=\\s*)?"
                    + "|(?:pathname|path|url)\\s*[!=]==?\\s*|url\\.startsWith\\()[\"'`](/[^\"'`\\s]*)[\"'`](.{0,40})");
    private static final Pattern PARAMETER = Pattern.compile(
            "(?:\\.(args|values|GET|query|form|POST|json|body|get_json\\(\\))(?:\\.get\\(|\\[|\\.(?!get\\b))"
                    + "|searchParams\\.get\\(|[pP]arameter\\((?:\\w+,\\s*)?(?=\")|@RequestParam\\((?:\\w+\\s*=\\s*)?(?=\"))"
                    + "\\s*[\"']?(\\w+)");
    private static final Pattern VARIABLE = Pattern.compile("<[^>/]+>|\\{[^}/]+}|(?<=/):\\w+|\\*$");

    private Routes() {}

    static Optional<Sample> reaching(String code, int line, String value) {
        int end = 0;
        for (int i = 0; i < line && end < code.length(); i++) {
            int next = code.indexOf('\n', end);
            end = next < 0 ? code.length() : next + 1;
        }
        int place = end;
        return nearest(ROUTE, code, place).map(route -> {
            String path = VARIABLE.matcher(route.group(2)).replaceAll(value);
            Optional<MatchResult> parameter = nearest(PARAMETER, code, place)
                    .filter(found ->
                            path.equals(route.group(2)) || (found.start() > route.start() && found.start() < place));
            String verb = route.group(1) == null ? "" : route.group(1).toUpperCase(Locale.ROOT);
            String method = verb.matches("POST|PUT|PATCH|DELETE") ? verb : "GET";
            return parameter
                    .map(found -> sample(method, path, found, value))
                    .orElseGet(() -> Sample.of(method, path.endsWith("/") ? path + value : path, Map.of(), null));
        });
    }

    private static Sample sample(String method, String path, MatchResult parameter, String value) {
        String from = parameter.group(1) == null ? "" : parameter.group(1);
        String name = parameter.group(2);
        String withBody = method.equals("GET") ? "POST" : method;
        if (from.matches("form|POST")) {
            return Sample.of(withBody, path, Map.of(), name + "=" + value);
        }
        if (from.contains("json") || from.equals("body")) {
            return Sample.of(
                    withBody,
                    path,
                    Map.of("Content-Type", "application/json"),
                    "{\"%s\": \"%s\"}".formatted(name, value));
        }
        return Sample.of(method, path + "?" + name + "=" + value, Map.of(), null);
    }

    /** The last match before the place, or failing that the first after it. */
    private static Optional<MatchResult> nearest(Pattern pattern, String code, int place) {
        return pattern.matcher(code)
                .results()
                .min(Comparator.comparing((MatchResult match) -> match.start() >= place)
                        .thenComparing(match -> Math.abs(match.start() - place)));
    }
}
