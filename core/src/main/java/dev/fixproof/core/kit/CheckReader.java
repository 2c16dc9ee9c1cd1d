package dev.fixproof.core.kit;

import dev.fixproof.core.json.Words;
import dev.fixproof.core.tree.Tree;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one kit's attacks and benign checks. */
final class CheckReader {
    /** An unquoted word that names a file of the kit, with nothing in it for the shell to expand. */
    static final Pattern KIT_FILE = Pattern.compile("(?<![^\\s<=(])/kit/([\\w./+@-]++)(?![^\\s;|&)])");

    private static final String INPUT = "{{input}}";
    private static final int MAX_CHECKS = 5000;
    private static final int MAX_NAME = 200;

    private final Tree folder;
    private final boolean hasTarget;
    private final boolean hasFlag;
    private int count;

    CheckReader(Tree folder, boolean hasTarget, boolean hasFlag) {
        this.folder = folder;
        this.hasTarget = hasTarget;
        this.hasFlag = hasFlag;
    }

    List<Attack> attacks(List<Value> entries) {
        Map<String, Value> names = new HashMap<>();
        return entries.stream().flatMap(entry -> attacks(entry, names)).toList();
    }

    List<BenignCheck> benign(List<Value> entries) {
        Map<String, Value> names = new HashMap<>();
        return entries.stream().flatMap(entry -> benign(entry, names)).toList();
    }

    private Stream<Attack> attacks(Value entry, Map<String, Value> names) {
        Section attack = entry.section(
                "name", "reported", "fresh", "http", "run", "stdin", "inputs", "fires", "seconds", "advisory");
        String name = shortName(attack.require("name", "union select"));
        Action action = action(attack);
        Fires fires = attack.find("fires").map(value -> fires(value, action)).orElse(new Fires(Fires.Sign.FLAG, null));
        if (fires.sign() == Fires.Sign.FLAG && !hasFlag) {
            throw entry.fault(
                    "attack '%s' looks for the flag, but the kit plants none. Add 'flag: {file: /tmp/secret.txt}', or give the attack another 'fires'."
                            .formatted(name));
        }
        return actions(attack, action, names).entrySet().stream()
                .map(each -> new Attack(
                        each.getKey(),
                        attack.find("reported").map(Value::bool).orElse(false),
                        attack.find("fresh").map(Value::bool).orElse(false),
                        each.getValue(),
                        fires,
                        attack.optional("seconds", value -> value.number(0.1, KitReader.MAX_SECONDS)),
                        attack.optional("advisory", Value::filledArgument)));
    }

    private Stream<BenignCheck> benign(Value entry, Map<String, Value> names) {
        Section check = entry.section("name", "http", "run", "stdin", "inputs", "expect");
        Action action = action(check);
        Match expect = check.optional("expect", value -> MatchReader.read(value, action instanceof Action.Script));
        return actions(check, action, names).entrySet().stream()
                .map(each -> new BenignCheck(each.getKey(), each.getValue(), expect));
    }

    /** The check by its name, or one check for each of its {@code inputs}. */
    private Map<String, Action> actions(Section check, Action action, Map<String, Value> names) {
        Value nameValue = check.require("name", "plain search");
        String name = shortName(nameValue);
        Optional<Value> inputs = check.find("inputs");
        if (inputs.isEmpty()) {
            return Map.of(claim(name, nameValue, names), action);
        }
        Spot spot = spot(inputs.get(), action, INPUT).orElseThrow(() -> inputs.get()
                .fault("nothing says where the inputs go. Put {{input}} in the command, its stdin or the request."));
        long size = spot.texts().stream().mapToLong(String::length).sum();
        long marks = String.join("", spot.texts()).split(Pattern.quote(INPUT), -1).length - 1L;
        Map<String, Action> actions = new LinkedHashMap<>();
        labelled(inputs.get()).forEach((label, input) -> {
            input.spend(size + marks * input.text().length());
            Action filled = spot.fill(input.text())
                    .orElseThrow(() -> input.fault("an argument cannot hold a NUL, nor a header a line break."
                            + " Pass this input as 'stdin' or in the body."));
            actions.put(claim("%s [%s]".formatted(name, label), input, names), filled);
        });
        return actions;
    }

    private static Map<String, Value> labelled(Value inputs) {
        Map<String, Value> labelled = new LinkedHashMap<>();
        if (inputs.isMapping()) {
            labelled.putAll(inputs.entries());
        } else {
            inputs.list().forEach(input -> labelled.put(String.valueOf(labelled.size() + 1), input));
        }
        if (labelled.isEmpty() || labelled.keySet().stream().anyMatch(label -> label.length() > MAX_NAME)) {
            throw inputs.fault(
                    "'inputs' needs at least one input, and names of at most %d characters.".formatted(MAX_NAME));
        }
        return labelled;
    }

    /** Empty if the mark is nowhere in the action. */
    static Optional<Spot> spot(Value place, Action action, String mark) {
        if (action instanceof Action.Script script && script.isShell()) {
            String command = script.arguments().get(2);
            if (command.contains("<<") && command.indexOf(mark, command.indexOf("<<")) >= 0) {
                throw place.fault("%s cannot stand in a here-document. Put that text in 'stdin'.".formatted(mark));
            }
        }
        Spot spot = new Spot(action, mark);
        return Optional.of(spot).filter(unused -> !spot.fill("a").equals(spot.fill("b")));
    }

    static String shortName(Value value) {
        String name = value.filledArgument().strip();
        if (name.length() > MAX_NAME) {
            throw value.fault("a name may have at most %d characters.".formatted(MAX_NAME));
        }
        return name;
    }

    private String claim(String name, Value value, Map<String, Value> names) {
        if (++count > MAX_CHECKS) {
            throw value.fault("a kit may have %d checks.".formatted(MAX_CHECKS));
        }
        Value earlier = names.put(name, value);
        if (earlier != null) {
            throw value.fault("duplicate name '%s': line %d has it too. Give each check a name of its own."
                    .formatted(name, earlier.line()));
        }
        return name;
    }

    Action action(Section check) {
        check.allowOneOf("http", "run");
        check.allowOneOf("http", "stdin");
        if (check.find("run").isPresent()) {
            return script(check);
        }
        Value http = check.require("http", "{path: /search}, or give the check a 'run' command");
        if (!hasTarget) {
            throw http.fault("'http' needs a server. Add 'target: {start: ..., port: ...}', or use 'run'.");
        }
        return RequestReader.read(http);
    }

    private Action script(Section check) {
        Value run = check.require("run", "python3 /kit/attack.py");
        List<String> arguments = run.isList()
                ? run.list().stream().map(Value::argument).toList()
                : List.of("sh", "-c", run.filledArgument());
        if (arguments.isEmpty()) {
            throw run.fault("'run' is an empty list. Begin it with the program to run.");
        }
        requireScripts(run, run.isList() ? String.join(" ", arguments) : run.text());
        return new Action.Script(arguments, check.find("stdin").map(Value::text).orElse(""));
    }

    /** A program with no extension is left to the shell, whose exit code of 127 makes the check inconclusive. */
    private void requireScripts(Value run, String command) {
        Matcher word = KIT_FILE.matcher(command.strip());
        while (word.find()) {
            String path = word.group(1).replaceFirst("/$", "");
            boolean plain = !("/" + path + "/").matches(".*/(\\.{0,2}|\\.git)/.*");
            boolean bareProgram = word.start() == 0 && !path.contains(".");
            if (plain
                    && !bareProgram
                    && folder.file(path).isEmpty()
                    && folder.subtree(path).files().isEmpty()) {
                throw run.fault("the script /kit/%s is missing. Add %s to the kit's folder, or correct the name."
                        .formatted(path, path));
            }
        }
    }

    private static Fires fires(Value value, Action action) {
        boolean script = action instanceof Action.Script;
        if (value.isMapping()) {
            return new Fires(Fires.Sign.MATCH, MatchReader.read(value, script));
        }
        Fires.Sign sign = Words.parse(Fires.Sign.class, value.text())
                .filter(word -> word != Fires.Sign.MATCH)
                .orElseThrow(() ->
                        value.fault("'fires' must be flag, marker, timeout, or a match such as {contains: root}."));
        if (sign == Fires.Sign.MARKER && !script) {
            throw value.fault("only a script prints a marker. For a request, use a match such as {contains: root}.");
        }
        return new Fires(sign, null);
    }
}
