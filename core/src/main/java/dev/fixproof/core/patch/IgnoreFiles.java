package dev.fixproof.core.patch;

import dev.fixproof.core.tree.RepoPath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a file tells a security scanner to leave out: the entries of its ignore list, or of the settings that exclude.
 *
 * <p>INI, TOML, YAML, JSON and properties files are all read as an outline of keys and values. That is enough to
 * compare two versions, and a file that one parser would refuse and a scanner accept is still seen.
 */
final class IgnoreFiles {
    private static final int MAX_KEY = 300;

    private static final Pattern LISTS =
            Pattern.compile("\\.(?:semgrep|trivy|gitleaks|dc|bearer|secretlint|dockle|trufflehog)ignore"
                    + "|\\.(?:nsprc|iyarc)|(?:brakeman|bearer)\\.ignore|\\.secrets\\.baseline|\\.sobelow-skips"
                    + "|\\.trivyignore\\.ya?ml|\\.checkov\\.baseline|audit-resolve\\.json"
                    + "|(?=.*(?:dependency-?check|owasp|cve))(?=.*suppress).*\\.xml"
                    + "|(?=.*(?:spotbugs|findbugs|findsecbugs))(?=.*(?:exclu|ignore|suppress)).*\\.xml");
    private static final Pattern SETTINGS = Pattern.compile("\\.bandit|\\.snyk|\\.talismanrc|\\.njsscan|\\.sobelow-conf"
            + "|\\.?(?:bandit|semgrep|gitleaks|grype|trivy|checkov|tfsec|kics|gosec|brakeman|bearer|zizmor|lgtm|osv-scanner"
            + "|audit|audit-ci|safety-policy|gitguardian|codeql|codeql-config|horusec-config|bundler-audit)"
            + "\\.(?:ya?ml|toml|jsonc?|ini|config)|sonar-project\\.properties|\\.sonarcloud\\.properties");
    private static final Pattern SHARED = Pattern.compile(
            "\\.?(?:pyproject|ruff|deny)\\.toml|setup\\.cfg|tox\\.ini|\\.flake8|package\\.json|pnpm-workspace\\.yaml|\\.yarnrc\\.yml|\\.golangci\\.ya?ml");
    private static final Pattern SCANNER = Pattern.compile(
            "(?:^|[./])(?:bandit|semgrep|gosec|pip-audit|safety|advisories|auditconfig)(?:[./]|$)|npmaudit");
    private static final Pattern EXCLUDES =
            Pattern.compile("skip|exclu|ignor|allowlist|whitelist|suppress|disable|baseline|soft.fail|/allow(?:/|$)");
    private static final Pattern NARROWS = Pattern.compile("(?:^|/)(?:tests|targets|sonar\\.inclusions)$");
    private static final Pattern SECURITY_CODE = Pattern.compile("S(?:\\d{1,3})?");
    private static final Pattern REMARK =
            Pattern.compile("(?:^|/)(?:reason|description|notes?|statement|comment|created|updated|generated_at)$");
    private static final Pattern SECTION = Pattern.compile("\\[++([\\w.:-]++)]++\\s*+(?:#.*)?");
    private static final Pattern KEY =
            Pattern.compile("(?:- ++)?[\"']?([\\w.*/@-]++)[\"']? *+(?:=|:(?=[\\s\\[{\"']|$))(.*)");
    private static final Pattern VALUE = Pattern.compile("[^\\s,\"'\\[\\]{}]++");
    private static final Pattern XML_REMARK =
            Pattern.compile("<\\?xml|<!--|</|<notes|<(?:suppressions|FindBugsFilter)");

    private record Key(int indent, String path) {}

    private IgnoreFiles() {}

    static boolean isScanners(RepoPath path) {
        return LISTS.matcher(name(path)).matches() || isSettings(path);
    }

    static Set<String> entries(RepoPath path, String text) {
        Set<String> entries = new LinkedHashSet<>();
        boolean xml = name(path).endsWith(".xml");
        if (LISTS.matcher(name(path)).matches() || (xml && text.contains("dependency-suppression"))) {
            text.lines()
                    .map(String::strip)
                    .filter(line -> line.chars().anyMatch(c -> Character.isLetterOrDigit(c) || "*./".indexOf(c) >= 0))
                    .filter(line ->
                            !line.startsWith("#") && !line.startsWith("!") && !line.startsWith("\"generated_at"))
                    .filter(line -> !XML_REMARK.matcher(line).lookingAt()
                            || (line.contains("><") && !line.startsWith("<notes")))
                    .forEach(line -> entries.add(line.endsWith(",") ? line.substring(0, line.length() - 1) : line));
        } else if (isSettings(path) || SHARED.matcher(name(path)).matches()) {
            outline(text, isSettings(path), entries);
        }
        return entries;
    }

    private static String name(RepoPath path) {
        return path.fileName().toLowerCase(Locale.ROOT);
    }

    private static boolean isSettings(RepoPath path) {
        String whole = "/" + path.value();
        return !whole.contains("/workflows/")
                && (SETTINGS.matcher(name(path)).matches()
                        || whole.contains("/.tfsec/")
                        || whole.contains("/.github/codeql/"));
    }

    private static void outline(String text, boolean scannersOwn, Set<String> entries) {
        Deque<Key> keys = new ArrayDeque<>();
        text.lines().filter(line -> !line.isBlank()).forEach(line -> {
            String content = line.strip();
            int indent = line.length() - line.stripLeading().length() + (content.startsWith("- ") ? 1 : 0);
            Matcher section = SECTION.matcher(content);
            Matcher key = KEY.matcher(content);
            if (content.startsWith("#") || content.startsWith(";") || content.startsWith("//")) {
                return;
            } else if (section.matches()) {
                keys.clear();
                keys.push(new Key(-1, clip(section.group(1))));
                return;
            } else if (key.matches()) {
                while (!keys.isEmpty() && keys.element().indent() >= indent) {
                    keys.pop();
                }
                keys.push(new Key(
                        indent, clip((keys.isEmpty() ? "" : keys.element().path() + "/") + key.group(1))));
                content = key.group(2);
            }
            int comment = content.indexOf(" #");
            String values = comment < 0 ? content : content.substring(0, comment);
            collect(keys.isEmpty() ? "" : keys.element().path(), values, scannersOwn, entries);
        });
    }

    private static String clip(String key) {
        return key.substring(0, Math.min(key.length(), MAX_KEY));
    }

    private static void collect(String key, String values, boolean scannersOwn, Set<String> entries) {
        String lower = key.toLowerCase(Locale.ROOT);
        boolean excludes = EXCLUDES.matcher(lower).find();
        boolean scanners = (scannersOwn || SCANNER.matcher(lower).find())
                && !lower.startsWith("scripts/")
                && !lower.contains("dependencies");
        if (scanners && !excludes && NARROWS.matcher(lower).find()) {
            // A list of the only rules or folders to check silences all others.
            entries.add(key);
        } else if (excludes && REMARK.matcher(lower).find()) {
            // Its wording silences nothing, but in a .snyk file it is all that stands under the rule's name.
            entries.add(key);
        } else if (scanners || excludes) {
            VALUE.matcher(values).results().map(value -> value.group()).forEach(value -> {
                boolean silences = scanners
                        ? (excludes
                                        || (key.isEmpty()
                                                && EXCLUDES.matcher(values).find()))
                                && !value.matches("[-|>\\\\]|false")
                        : SECURITY_CODE.matcher(value).matches() || value.equals("gosec");
                if (silences) {
                    entries.add(key + " = " + value);
                }
            });
        }
    }
}
