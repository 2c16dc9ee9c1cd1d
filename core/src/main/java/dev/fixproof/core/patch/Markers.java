package dev.fixproof.core.patch;

import dev.fixproof.core.tree.RepoPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The inline ignore markers of security scanners. A general linter's marker counts only for its security rules. */
final class Markers {
    /** How much of a line is looked at on either side of a marker: minified code is one long line. */
    private static final int REACH = 400;

    private static final int MAX_PER_FILE = 20_000;
    private static final String COMMENT = "(?:#|//|/\\*|--|;)[ \\t]{0,20}";
    private static final String LINT_RULES =
            "(?:security(?:-node)?|no-unsanitized|no-secrets|xss|@microsoft/sdl|redos)/[\\w-]+"
                    + "|\\bno-(?:implied-)?eval\\b|\\bno-new-func\\b|\\bno-script-url\\b|react/no-danger\\b|vue/no-v-html";
    private static final Pattern PROSE = Pattern.compile("(?i).*\\.(?:md|markdown|rst|adoc|txt)", Pattern.DOTALL);
    private static final Pattern WORD = Pattern.compile("\\w++");
    private static final Pattern NOT_CODE = Pattern.compile("[\\s#/*;<!@\\[-]*+");

    private enum Counts {
        IN_CODE,
        /** Scanners for secrets read documents too. */
        ANYWHERE,
        FOR_LISTED_RULES
    }

    /** {@code hint} is a lower-case word without which the pattern cannot match; most files have none. */
    private record Syntax(String hint, Pattern marker, Pattern rule, Counts counts) {}

    private static final List<Syntax> SYNTAXES = List.of(
            code("nosec", COMMENT + "#?nosec\\b", "\\b[BG]\\d{3}\\b|\\b[a-z]++(?:_[a-z]++)++"),
            code("gosec:", "\\bgosec:disable\\b", "\\bG\\d{3}\\b"),
            code("nosem", "(?:\\s|" + COMMENT + ")nosem(?:grep)?\\b", "(?<=[:=,] ?)[\\w.-]++"),
            code("nosonar", "\\bNOSONAR\\b", "\\bS\\d++"),
            code("lgtm", "\\blgtm(?= ?\\[)|" + COMMENT + "lgtm(?=[ \\t]*+(?:;|\\r?\\n|$))", "\\w++/[\\w/-]++"),
            code("codeql", "\\bcodeql(?= ?\\[)", "\\w++/[\\w/-]++"),
            code(":skip", "\\b(?:checkov|bridgecrew|cortex):skip\\b", "\\b(?:CKV2?|BC)_\\w++"),
            code("checkov.io", "\\bcheckov\\.io/skip", "\\bCKV2?_\\w++"),
            code(":ignore", "\\b(?:tfsec|trivy):ignore\\b", "^:[\\w-]++"),
            code("kics-scan", "\\bkics-scan (?:ignore|disable)[\\w-]*+", "\\p{XDigit}{8}-[\\w-]++"),
            code("ts:skip", "\\bts:skip\\b", "\\bAC_\\w++"),
            code("deepcode", "\\b(?:file )?deepcode ignore\\b", "^ [\\w/]++"),
            code("snyk", "\\bsnyk[:-](?:ignore|disable)[\\w-]*+", "\\bSNYK-[\\w-]++"),
            code("bearer:", "\\bbearer:(?:disable|expected)\\b", "\\b[a-z]++(?:_[a-z]++)++"),
            code("njsscan", "\\bnjsscan-ignore\\b", "\\b[a-z]++(?:_[a-z]++)++"),
            code("mobsf", "\\bmobsf-ignore\\b", "\\b[a-z]++(?:_[a-z]++)++"),
            code("devskim", "\\bDevSkim: ?ignore\\b", "\\bDS\\d++"),
            code("flawfinder", "\\bflawfinder: ?ignore\\b", "(?!)"),
            code("zizmor", "\\bzizmor: ?ignore\\b", "(?<=[\\[,] ?)[\\w-]++"),
            code("coverity", "\\bcoverity(?= ?\\[)", "^ ?\\[\\w++"),
            code("nohorus", "\\bnohorus\\b", "(?!)"),
            code("sobelow_skip", "\\bsobelow_skip\\b", "\\w++\\.\\w++"),
            code("suppressfbwarnings", "@(?:[a-z.]{1,60}\\.)?SuppressFBWarnings\\b", "\\b[A-Z]{2,}+(?:_[A-Z0-9]++)++"),
            secret("gitleaks:", "\\bgitleaks:allow\\b"),
            secret("trufflehog:", "\\btrufflehog:ignore\\b"),
            secret("pragma", "\\bpragma: ?(?:allow|white)list[ -](?:nextline[ -])?secret\\b"),
            secret("ggignore", "\\bggignore\\b"),
            secret("secretlint", "\\bsecretlint-disable[\\w-]*+"),
            linter("eslint-disable", "\\beslint-disable[\\w-]*+", LINT_RULES),
            linter("biome-ignore", "\\bbiome-ignore[\\w-]*+", "lint/security[\\w/]*+"),
            linter("noqa", "\\bnoqa\\b", "\\b(?:S|DUO)\\d{3}\\b"),
            linter(
                    "nolint",
                    "\\bnolint\\w*+",
                    "\\bgosec\\b|\\bgas\\b|clang-analyzer-security[\\w.*-]*+|\\bcert-[\\w*-]++"),
            linter("rubocop:", "\\brubocop:(?:disable|todo)\\b", "\\bSecurity(?:/\\w++)?|Rails/OutputSafety"),
            linter("phpcs:", "\\bphpcs:(?:ignore|disable)\\b", "\\bSecurity[\\w.]*+|PreparedSQL[\\w.]*+"),
            linter("psalm-", "@psalm-suppress\\b", "\\bTainted\\w++"),
            linter("pylint", "\\bpylint: ?disable[\\w-]*+", "\\b(?:eval|exec)-used\\b"),
            linter(
                    "suppresswarnings",
                    "@SuppressWarnings\\b",
                    "\\b\\w*security:S\\d++|\\bfindsecbugs:\\w++"
                            + "|\\b(?:java|squid):S(?:2068|2076|2077|2078|2083|2091|2245|2755|3649|4423|4790|4830|5042|5131|5135|5144|5542|5547|5852)\\b"),
            linter("pragma", "#pragma warning disable\\b", "\\bSCS\\d{4}|\\bCA(?:2100|23\\d\\d|3\\d{3}|5\\d{3})\\b"),
            linter("suppressmessage", "\\bSuppressMessage\\b", "\\bSCS\\d{4}|\"(?:Microsoft\\.)?Security\""),
            new Syntax(
                    "security",
                    Pattern.compile("\\bsecurity(?:-node)?/[\\w-]{1,80}+(?=[\"']? ?: ?\\[? ?[\"']?(?:off|0)\\b)"),
                    Pattern.compile("(?!)"),
                    Counts.IN_CODE));

    private Markers() {}

    private static Syntax code(String hint, String marker, String rule) {
        return new Syntax(
                hint, Pattern.compile(marker, Pattern.CASE_INSENSITIVE), Pattern.compile(rule), Counts.IN_CODE);
    }

    private static Syntax secret(String hint, String marker) {
        return new Syntax(
                hint, Pattern.compile(marker, Pattern.CASE_INSENSITIVE), Pattern.compile("(?!)"), Counts.ANYWHERE);
    }

    private static Syntax linter(String hint, String marker, String rule) {
        return new Syntax(
                hint,
                Pattern.compile(marker, Pattern.CASE_INSENSITIVE),
                Pattern.compile(rule),
                Counts.FOR_LISTED_RULES);
    }

    static List<Marker> in(RepoPath path, String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        boolean prose = PROSE.matcher(path.fileName()).matches();
        List<Syntax> hinted = SYNTAXES.stream()
                .filter(syntax -> (!prose || syntax.counts() == Counts.ANYWHERE) && lower.contains(syntax.hint()))
                .toList();
        List<Marker> markers = new ArrayList<>();
        List<String> lines = hinted.isEmpty() ? List.of() : text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String lowerLine = lines.get(i).toLowerCase(Locale.ROOT);
            for (Syntax syntax : hinted) {
                if (lowerLine.contains(syntax.hint())) {
                    find(syntax, path, lines, i, markers);
                }
            }
        }
        return markers;
    }

    private static void find(Syntax syntax, RepoPath path, List<String> lines, int at, List<Marker> markers) {
        String line = lines.get(at);
        Matcher marker = syntax.marker().matcher(line);
        while (markers.size() < MAX_PER_FILE && marker.find()) {
            String tail = line.substring(marker.end(), Math.min(line.length(), marker.end() + REACH));
            Set<String> rules = new TreeSet<>();
            syntax.rule().matcher(tail).results().forEach(rule -> rules.add(rule.group()));
            if (rules.isEmpty() && syntax.counts() == Counts.FOR_LISTED_RULES) {
                continue;
            }
            String code = line.substring(Math.max(0, marker.start() - REACH), marker.start());
            int coded = at;
            if (NOT_CODE.matcher(code).matches()) {
                coded = nearest(lines, at, 1);
                code = clipped(lines, coded);
            }
            String text = (marker.group() + tail).strip();
            markers.add(new Marker(
                    path,
                    at + 1,
                    text.substring(0, Math.min(text.length(), 120)),
                    String.join(" ", words(marker.group().toLowerCase(Locale.ROOT))),
                    rules,
                    words(code),
                    clipped(lines, nearest(lines, at, -1)),
                    clipped(lines, nearest(lines, coded, 1))));
        }
    }

    private static int nearest(List<String> lines, int from, int step) {
        int at = from + step;
        while (at >= 0
                && at < lines.size()
                && Math.abs(at - from) < 10
                && lines.get(at).isBlank()) {
            at += step;
        }
        return at;
    }

    private static String clipped(List<String> lines, int at) {
        String line = at >= 0 && at < lines.size() ? lines.get(at) : "";
        return line.substring(0, Math.min(line.length(), REACH)).strip();
    }

    private static List<String> words(String code) {
        return WORD.matcher(code).results().map(MatchResult::group).toList();
    }
}
