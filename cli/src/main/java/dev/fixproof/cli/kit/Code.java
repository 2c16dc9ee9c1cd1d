package dev.fixproof.cli.kit;

import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of a source that guesses are made from: its own program files, nearest the top first. */
final class Code {
    private static final int MOST_FILES = 2000;
    private static final int LARGEST_FILE = 256 << 10;
    private static final Pattern FOREIGN =
            Pattern.compile("(^|/)(node_modules|\\.?venv|site-packages|tests?|target|build|dist|vendor)/");

    /** A file, and what the pattern's first group, if it has one, matched there. */
    record Hit(String file, String text) {}

    private final Tree tree;
    private final Map<String, String> programs = new LinkedHashMap<>();

    Code(Tree tree) {
        this.tree = tree;
        ownFiles().stream()
                .filter(path -> path.matches(".*\\.(py|[cm]?js|java)"))
                .limit(MOST_FILES)
                .forEach(path -> text(path).ifPresent(text -> programs.put(path, text)));
    }

    List<String> ownFiles() {
        return tree.files().entrySet().stream()
                .filter(file -> file.getValue().isFile())
                .map(file -> file.getKey().value())
                .filter(path -> !FOREIGN.matcher(path).find())
                .sorted(Comparator.comparingLong(
                        path -> path.chars().filter(c -> c == '/').count()))
                .toList();
    }

    Optional<String> text(String path) {
        return RepoPath.parse(path)
                .map(tree.files()::get)
                .filter(file -> file.isFile() && file.size() <= LARGEST_FILE)
                .map(TreeFile::text);
    }

    /** A scanner may have seen the file under a longer or a shorter path. */
    Optional<String> reportedText(String path) {
        return text(path).or(() -> programs.keySet().stream()
                .filter(own -> path.endsWith("/" + own) || own.endsWith("/" + path))
                .findFirst()
                .map(programs::get));
    }

    Optional<Hit> find(String fileRegex, String regex) {
        Pattern pattern = Pattern.compile(regex);
        for (Map.Entry<String, String> program : programs.entrySet()) {
            Matcher matcher = pattern.matcher(program.getValue());
            if (program.getKey().matches(fileRegex) && matcher.find()) {
                return Optional.of(new Hit(program.getKey(), matcher.group(Math.min(1, matcher.groupCount()))));
            }
        }
        return Optional.empty();
    }
}
