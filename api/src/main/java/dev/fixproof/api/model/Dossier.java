package dev.fixproof.api.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.fixer.FixerView;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.summary.Markdown;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.ObjectNode;

/** A finding and its code, written out for a model. It takes the fixer's view, and so can hold nothing held out. */
public final class Dossier {
    private static final int LONGEST_EXCERPT = 48_000;
    private static final int MOST_FILES = 10;
    private static final long LARGEST_FILE = 16 << 20;

    private Dossier() {}

    /** Checks a request's list of files to show. */
    public static List<String> files(@Nullable List<String> given) {
        List<String> files = requireNonNullElse(given, List.of());
        if (files.size() > MOST_FILES) {
            throw Problem.invalid("'files' may name at most %d.".formatted(MOST_FILES));
        }
        return files.stream()
                .map(file -> Input.text("files", file, RepoPath.MAX_LENGTH))
                .toList();
    }

    /** Throws a {@link Problem} if the source lacks a file that is asked for, or there is no file to show. */
    public static String of(FixerView.Brief brief, Tree source, List<String> moreFiles) {
        Finding finding = brief.finding();
        Set<RepoPath> shown = new LinkedHashSet<>();
        Optional<RepoPath> flagged = Optional.ofNullable(finding.path()).flatMap(path -> locate(source, path));
        flagged.ifPresent(shown::add);
        for (String path : moreFiles) {
            shown.add(locate(source, path)
                    .orElseThrow(() ->
                            Problem.invalid("'files': the source has no file %s of at most 16 MB.".formatted(path))));
        }
        if (shown.isEmpty()) {
            throw new Problem(
                    ProblemType.CONFLICT,
                    "The finding names no file of its source. Say in 'files' which the model should read.");
        }
        ObjectNode facts = Json.mapper()
                .<ObjectNode>valueToTree(finding)
                .retain(
                        "title",
                        "rule",
                        "path",
                        "line",
                        "cwe",
                        "severity",
                        "kind",
                        "message",
                        "snippet",
                        "packageUrl",
                        "fixedVersions",
                        "url",
                        "parameter",
                        "request");
        StringBuilder text = new StringBuilder("The finding:\n" + withoutNulls(facts));
        text.append("\n\nThe reported attacks:\n")
                .append(StringUtils.abbreviate(withoutNulls(brief.reportedAttacks()), LONGEST_EXCERPT));
        for (RepoPath path : shown) {
            String whole = requireNonNull(source.files().get(path)).text();
            int line = flagged.equals(Optional.of(path)) ? requireNonNullElse(finding.line(), 1) : 1;
            String part = whole.length() <= LONGEST_EXCERPT ? "The file " : "Part of the file ";
            text.append("\n\n").append(part).append(path).append(":\n").append(Markdown.block(around(whole, line)));
        }
        return text.toString();
    }

    private static String withoutNulls(Object value) {
        return Json.mapper()
                .writer()
                .without(JsonNodeFeature.WRITE_NULL_PROPERTIES)
                .writeValueAsString(Json.mapper().<JsonNode>valueToTree(value));
    }

    /** A scanner may have run in a folder above or below the source's top, so a path that ends alike will do, if only one does. */
    private static Optional<RepoPath> locate(Tree source, String given) {
        String wanted = "/" + given.strip().replace('\\', '/').replaceFirst("^(\\.?/)+", "");
        List<RepoPath> matches = source.files().entrySet().stream()
                .filter(entry -> entry.getValue().isFile() && entry.getValue().size() <= LARGEST_FILE)
                .map(Map.Entry::getKey)
                .filter(path -> wanted.endsWith("/" + path) || ("/" + path).endsWith(wanted))
                .toList();
        return matches.stream()
                .filter(path -> wanted.equals("/" + path))
                .findFirst()
                .or(() -> matches.size() == 1 ? Optional.of(matches.get(0)) : Optional.empty());
    }

    private static String around(String text, int line) {
        int middle = line <= 1 ? 0 : Math.max(0, StringUtils.ordinalIndexOf(text, "\n", line - 1));
        int start = Math.max(0, Math.min(middle - LONGEST_EXCERPT / 2, text.length() - LONGEST_EXCERPT));
        return text.substring(start, Math.min(text.length(), start + LONGEST_EXCERPT));
    }
}
