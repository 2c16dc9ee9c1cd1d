package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Dependency;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SARIF has no field for a package, so Trivy, Grype, OSV-Scanner and Snyk each write it into their prose. */
final class SarifPackages {
    private static final Pattern NAME = field("Package");
    private static final Pattern VERSION = field("(?:Installed )?Version");
    private static final Pattern FIXED = field("Fix(?:ed)? Version");
    private static final Pattern TYPE = field("Type");
    private static final Pattern OSV = Pattern.compile("Package '(\\S{1,300})@([^'@]{1,100})' is vulnerable");
    private static final Pattern SNYK = Pattern.compile("(?:\\([^)]*\\) )?(\\S{1,300})@([^\\s@]{1,100})");

    private SarifPackages() {}

    static @Nullable Dependency inMessage(@Nullable String message) {
        if (message == null || !message.startsWith("Package")) {
            return null;
        }
        Matcher osv = OSV.matcher(message);
        return osv.lookingAt() ? Packages.of(osv.group(1), osv.group(2), null, List.of()) : inFields(message);
    }

    static @Nullable Dependency inRule(Node rule) {
        Matcher snyk = SNYK.matcher(rule.at("fullDescription", "text").textOr(""));
        if (rule.at("id").textOr("").startsWith("SNYK-") && snyk.matches()) {
            List<String> tags = rule.texts("properties", "tags");
            return Packages.of(
                    snyk.group(1), snyk.group(2), tags.isEmpty() ? null : tags.get(tags.size() - 1), List.of());
        }
        return inFields(rule.at("help", "text").textOr(""));
    }

    private static @Nullable Dependency inFields(String text) {
        String version = text.contains("Version: ") ? find(VERSION, text) : null;
        if (version == null) {
            return null;
        }
        String fixed = find(FIXED, text);
        return Packages.of(find(NAME, text), version, find(TYPE, text), fixed == null ? List.of() : List.of(fixed));
    }

    private static Pattern field(String label) {
        return Pattern.compile("(?m)^" + label + ": (.+)$");
    }

    private static @Nullable String find(Pattern field, String text) {
        Matcher value = field.matcher(text);
        return value.find() ? value.group(1) : null;
    }
}
