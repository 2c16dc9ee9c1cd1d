package dev.fixproof.core.dependency;

import dev.fixproof.core.dependency.Inventory.Trouble;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads go.mod with its replacements, go.sum and a vendor folder's list. */
final class GoReader {
    private static final Set<String> VERBS = Set.of(
            "module",
            "go",
            "toolchain",
            "godebug",
            "require",
            "replace",
            "exclude",
            "retract",
            "tool",
            "ignore",
            "use");

    private final Inventory inventory;

    GoReader(Inventory inventory) {
        this.inventory = inventory;
    }

    void read() {
        inventory.named("go\\.mod").forEach(file -> inventory.read(file, text -> readModule(file, directives(text))));
        for (String file : inventory.named("go\\.work")) {
            inventory.read(file, text -> about("replace", directives(text)).forEach(words -> replace(file, words)));
        }
        for (String file : inventory.where(path -> ("/" + path.value()).endsWith("/vendor/modules.txt"))) {
            inventory.read(file, text -> {
                inventory.lockfiles.add(file);
                text.lines()
                        .map(line -> List.of(line.strip().split(" ", -1)))
                        .filter(words ->
                                words.size() == 3 && words.get(0).equals("#") && inventory.rule.names(words.get(1)))
                        .forEach(words -> inventory.add(file, words.get(1), words.get(2), "", ""));
            });
        }
    }

    /** Each directive's words, verb first, whether or not it stands in a block. */
    private static List<List<String>> directives(String text) {
        List<List<String>> directives = new ArrayList<>();
        String block = "";
        for (String written : text.lines().toList()) {
            String line =
                    written.replaceFirst("//.*", "").replaceAll("[\"`]", "").strip();
            if (line.equals(")")) {
                block = "";
            } else if (line.endsWith("(") && block.isEmpty()) {
                block = line.replace('(', ' ');
            } else if (!line.isEmpty() && !line.endsWith("()")) {
                List<String> words = List.of((block + line).split("\\s++", -1));
                if (!VERBS.contains(words.get(0))
                        || words.size() < 2
                        || (words.get(0).equals("require") && words.size() != 3)) {
                    throw new Unreadable("'%.80s' is no directive".formatted(line));
                }
                directives.add(words);
            }
        }
        if (!block.isEmpty()) {
            throw new Unreadable("a block is not closed");
        }
        return directives;
    }

    private List<List<String>> about(String verb, List<List<String>> directives) {
        return directives.stream()
                .filter(words -> words.get(0).equals(verb) && inventory.rule.names(words.get(1)))
                .toList();
    }

    private void readModule(String file, List<List<String>> directives) {
        if (directives.stream().noneMatch(words -> words.get(0).equals("module"))) {
            throw new Unreadable("it names no module");
        }
        // Only from Go 1.17 on does go.mod list indirect dependencies too.
        if (directives.stream()
                .anyMatch(words -> words.get(0).equals("go") && words.get(1).matches("1\\.(?:1[7-9]|[2-9]\\d).*"))) {
            inventory.lockfiles.add(file);
        }
        List<List<String>> replacements = about("replace", directives);
        for (List<String> required : about("require", directives)) {
            String version = required.get(2);
            List<String> replacement = replacements.stream()
                    .filter(words -> words.indexOf("=>") == 2 || words.indexOf(version) == 2)
                    .max((one, other) -> one.indexOf("=>") - other.indexOf("=>"))
                    .orElse(null);
            if (replacement == null) {
                inventory.add(file, required.get(1), version, "", "");
                checkSum(file, required.get(1), version);
            } else {
                replace(file, replacement);
            }
        }
    }

    private void replace(String file, List<String> words) {
        List<String> target = words.subList(words.indexOf("=>") + 1, words.size());
        if (target.size() == 2) {
            String origin = inventory.rule.names(target.get(0)) ? "" : target.get(0);
            inventory.add(file, words.get(1), target.get(1), origin, "");
        } else {
            inventory.source(file, String.join(" ", words));
            inventory.problem(
                    Trouble.OPEN, "%s replaces %s with a folder, which has no version".formatted(file, words.get(1)));
        }
    }

    private void checkSum(String file, String module, String version) {
        String sums = Inventory.folderOf(file) + "go.sum";
        if (!inventory.has(sums)) {
            inventory.problem(Trouble.ASIDE, "%s is missing".formatted(sums));
            return;
        }
        inventory.read(sums, text -> {
            String start = module + " " + version;
            if (text.lines().noneMatch(line -> line.startsWith(start + " ") || line.startsWith(start + "/go.mod "))) {
                inventory.problem(
                        Trouble.BROKEN, "%s asks for %s, but %s has no checksum of it".formatted(file, start, sums));
            }
        });
    }
}
