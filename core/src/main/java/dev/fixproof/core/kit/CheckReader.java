package dev.fixproof.core.kit;

import dev.fixproof.core.json.Words;
import dev.fixproof.core.tree.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one kit's attacks and benign checks. */
final class CheckReader {
    /** An unquoted word that names a file of the kit, with nothing in it for the shell to expand. */
    static final Pattern KIT_FILE = Pattern.compile("(?<![^\\s<=(])/kit/([\\w./+@-]++)(?![^\\s;|&)])");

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
        return entries.stream().map(entry -> attack(entry, names)).toList();
    }

    List<BenignCheck> benign(List<Value> entries) {
        Map<String, Value> names = new HashMap<>();
        return entries.stream().map(entry -> benign(entry, names)).toList();
    }

    private Attack attack(Value entry, Map<String, Value> names) {
        Section attack =
                entry.section("name", "reported", "fresh", "http", "run", "stdin", "fires", "seconds", "advisory");
        String name = name(attack, names);
        Action action = action(attack);
        Fires fires = attack.find("fires").map(value -> fires(value, action)).orElse(new Fires(Fires.Sign.FLAG, null));
        if (fires.sign() == Fires.Sign.FLAG && !hasFlag) {
            throw entry.fault(
                    "attack '%s' looks for the flag, but the kit plants none. Add 'flag: {file: /tmp/secret.txt}', or give the attack another 'fires'."
                            .formatted(name));
        }
        return new Attack(
                name,
                attack.find("reported").map(Value::bool).orElse(false),
                attack.find("fresh").map(Value::bool).orElse(false),
                action,
                fires,
                attack.optional("seconds", value -> value.number(0.1, KitReader.MAX_SECONDS)),
                attack.optional("advisory", Value::filledArgument));
    }

    private BenignCheck benign(Value entry, Map<String, Value> names) {
        Section check = entry.section("name", "http", "run", "stdin", "expect");
        String name = name(check, names);
        Action action = action(check);
        return new BenignCheck(
                name,
                action,
                check.optional("expect", value -> MatchReader.read(value, action instanceof Action.Script)));
    }

    private String name(Section check, Map<String, Value> names) {
        Value value = check.require("name", "plain search");
        String name = value.filledArgument().strip();
        if (name.length() > MAX_NAME || ++count > MAX_CHECKS) {
            throw value.fault("a kit may have %d checks, each with a name of at most %d characters."
                    .formatted(MAX_CHECKS, MAX_NAME));
        }
        Value earlier = names.put(name, value);
        if (earlier != null) {
            throw value.fault("duplicate name '%s': line %d has it too. Give each check a name of its own."
                    .formatted(name, earlier.line()));
        }
        return name;
    }

    private Action action(Section check) {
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
