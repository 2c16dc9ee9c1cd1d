package dev.fixproof.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.report.Alert.Dependency;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a vulnerable package, and builds its package URL where the scanner gives only an ecosystem. */
final class Packages {
    private static final int MAX_FIXED_VERSIONS = 50;

    private Packages() {}

    /** Takes either a package URL or the name of an ecosystem. Each of {@code fixed} may list several versions. */
    static @Nullable Dependency of(
            @Nullable String name, @Nullable String version, @Nullable String purlOrEcosystem, List<String> fixed) {
        if (name == null) {
            return null;
        }
        return new Dependency(
                Text.name(name),
                version == null ? null : Text.name(version),
                purlOrEcosystem == null ? null : Text.prose(purl(name, version, purlOrEcosystem)),
                fixed.stream()
                        .flatMap(versions -> Stream.of(versions.split(",", -1)))
                        .map(Text::name)
                        .filter(each -> !each.isEmpty())
                        .distinct()
                        .limit(MAX_FIXED_VERSIONS)
                        .toList());
    }

    private static @Nullable String purl(String name, @Nullable String version, String given) {
        if (given.startsWith("pkg:")) {
            return given;
        }
        String type = type(given);
        if (type == null || (type.equals("maven") && !name.contains(":"))) {
            return null;
        }
        String path =
                switch (type) {
                    case "maven" -> name.replace(':', '/');
                    case "pypi" -> name.toLowerCase(Locale.ROOT).replace('_', '-');
                    default -> name;
                };
        return "pkg:" + type + "/" + encoded(path).replace("%2F", "/")
                + (version == null ? "" : "@" + encoded(version));
    }

    private static String encoded(String part) {
        return URLEncoder.encode(part, UTF_8).replace("+", "%20");
    }

    private static @Nullable String type(String ecosystem) {
        return switch (ecosystem.toLowerCase(Locale.ROOT)) {
            case "npm", "yarn", "pnpm", "node-pkg" -> "npm";
            case "maven", "gradle", "sbt", "pom", "jar", "java-archive" -> "maven";
            case "pypi", "pip", "pipenv", "poetry", "uv", "python", "python-pkg" -> "pypi";
            case "go", "golang", "gomod", "gomodules", "gobinary", "go-module" -> "golang";
            case "rubygems", "bundler", "gem", "gemspec" -> "gem";
            case "crates.io", "cargo", "rust" -> "cargo";
            case "packagist", "composer" -> "composer";
            case "nuget" -> "nuget";
            case "hex", "erlang" -> "hex";
            case "pub" -> "pub";
            default -> null;
        };
    }
}
