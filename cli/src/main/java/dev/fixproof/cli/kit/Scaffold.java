package dev.fixproof.cli.kit;

import static dev.fixproof.cli.shell.Shell.wrongCall;
import static java.util.stream.Collectors.joining;

import dev.fixproof.cli.kit.Sample.Slot;
import dev.fixproof.core.family.Families;
import dev.fixproof.core.family.Family;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.kit.Generate;
import dev.fixproof.core.report.Alert;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Writes the text of a first kit, and adds a line to {@code guesses} for each thing that it was not told.
 *
 * @param honest the user's own request, if there is one
 */
record Scaffold(Code code, Lead lead, @Nullable Sample honest, List<String> guesses) {
    private static final int TRAVERSAL = 22;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\x7f-\\x9f\\u2028\\u2029\\ufeff\\ufffe\\uffff]");
    private static final Pattern HONEST_START = Pattern.compile("\\w[\\w@.-]{0,60}(?=['\";|& ]|$)");

    static Optional<Family> familyOf(String cwe) {
        String number = cwe.strip().replaceFirst("(?i)^cwe-?", "");
        return number.matches("\\d{1,5}") ? Families.forCwe(Integer.parseInt(number)) : Optional.empty();
    }

    String write(@Nullable String cwe, @Nullable String parameter) {
        Family family = family(cwe == null ? lead.cwe() : cwe);
        Alert.Request recorded = lead.request();
        Sample attack = recorded == null
                ? null
                : Sample.of(recorded.method(), recorded.url(), recorded.headers(), recorded.body());
        Sample sample = honest != null ? honest : attack != null ? attack : fromCode(family);
        Slot slot = slot(sample, parameter);

        List<String> lines = new ArrayList<>(target(sample));
        boolean needsFlag = attack != null && addReported(attack, slot(attack, slot.name(), slot), family, lines);
        lines.add("# Held-out attacks of this class, each sent in place of {{payload}}.");
        lines.add("generate:");
        lines.add("  - cwe: %d  # %s".formatted(family.cwe(), family.name()));
        lines.add("    http: " + yaml(sample.with(slot, Generate.MARK)));
        if (family.takesIds()) {
            lines.add("    ids: [2, 3]  # objects that belong to someone else");
            lines.add("    fires: {contains: text that only their objects hold}");
            guesses.add("'ids' and 'fires' are stand-ins: name other people's objects, and some text of theirs");
        }
        lines.add("# Honest uses, which a patch must answer as before. Add one for each thing that must keep working.");
        lines.add("benign:");
        lines.add("  - name: ordinary use");
        boolean isHonest = honest != null && !slot.value().contains(Generate.MARK);
        lines.add("    http: " + yaml(isHonest ? sample.http() : sample.with(slot, honestValue(family, slot))));
        if (needsFlag) {
            lines.add("flag: {file: /tmp/secret.txt}");
        }
        if (sample.http().path("headers").propertyNames().stream()
                .anyMatch(name -> name.matches("(?i)cookie|authorization"))) {
            guesses.add(
                    "the request's credentials also work on a new start; if not, make 'http' a list that logs in first");
        }
        return String.join("\n", lines) + "\n";
    }

    private static Family family(@Nullable String cwe) {
        String choices = Families.cwes().stream()
                .map(own -> "%d (%s)"
                        .formatted(own, Families.forCwe(own).orElseThrow().name()))
                .collect(joining(", "));
        return Optional.ofNullable(cwe)
                .flatMap(Scaffold::familyOf)
                .orElseThrow(() -> wrongCall("%s Give --cwe one of: %s."
                        .formatted(
                                cwe == null ? "The class of weakness is not known." : "No family covers " + cwe + ".",
                                choices)));
    }

    private List<String> target(Sample sample) {
        Launch launch = Launch.guess(code);
        guesses.add(
                "image %s and start command '%s', from %s".formatted(launch.image(), launch.start(), launch.because()));
        int port = launch.port(code, sample.port(), guesses);
        List<String> lines = new ArrayList<>();
        lines.add("# Keep this file from whoever writes the patch. Grade it with: fixproof kit check");
        lines.add("version: 1");
        lines.add("image: %s  # it has no network, so it must hold the app's dependencies".formatted(launch.image()));
        lines.add("env: {PORT: \"%d\"}".formatted(port));
        if (launch.build() != null) {
            lines.add("build: " + quoted(launch.build()));
        }
        lines.add("target: {start: %s, port: %d}".formatted(quoted(launch.start()), port));
        code.find(".*", "\\bpsycopg|require\\(.pg.\\)|jdbc:postgresql").ifPresent(hit -> {
            lines.add("services:");
            lines.add("  db: {image: fixproof/postgres, start: /usr/local/bin/scratch-postgres, port: 5432}");
            guesses.add("an empty PostgreSQL at 127.0.0.1:5432, user postgres, from " + hit.file());
        });
        return lines;
    }

    /** True if the attack is left to look for the flag. */
    private boolean addReported(Sample attack, Slot slot, Family family, List<String> lines) {
        Optional<String> fires =
                Replay.fires(family.cwe(), slot.value(), lead.evidence()).map(Scaffold::yaml);
        lines.add("attacks:");
        lines.add("  - name: the scanner's request");
        lines.add("    reported: true  # the fixer may see it");
        lines.add("    http: " + yaml(attack.http()));
        lines.add("    fires: " + fires.orElse("flag  # say here how to tell that it worked"));
        guesses.add(
                fires.map(match -> "the scanner's request works when the answer matches " + match)
                        .orElse(
                                "nothing tells that the scanner's request worked, so it will not fire until you mend its 'fires'"));
        return fires.isEmpty();
    }

    private Sample fromCode(Family family) {
        Sample sample = Optional.ofNullable(lead.path())
                .flatMap(code::reportedText)
                .flatMap(text -> Routes.reaching(text, lead.line(), "1"))
                .orElseThrow(() -> wrongCall(
                        "No route was found for this %s finding. Add --curl with an honest request to the feature."
                                .formatted(family.name())));
        guesses.add("the route %s, from %s".formatted(sample.http().path("path").asString(), lead.path()));
        return sample;
    }

    private Slot slot(Sample sample, @Nullable String named) {
        List<Slot> slots = sample.slots();
        if (slots.isEmpty()) {
            throw wrongCall("The request has no parameter, body or path segment for an attack to go in.");
        }
        Alert.Request recorded = lead.request();
        String name = named != null || recorded == null ? named : recorded.parameter();
        Optional<Slot> told = slots.stream()
                .filter(slot -> slot.name().equalsIgnoreCase(name)
                        || (name == null && slot.value().contains(Generate.MARK)))
                .findFirst();
        if (told.isEmpty() && named != null) {
            throw wrongCall("--parameter: the request has no '%s'. It has: %s."
                    .formatted(named, slots.stream().map(Slot::name).collect(joining(", "))));
        }
        return told.orElseGet(() -> {
            Slot likeliest = slots.stream()
                    .filter(slot -> honest == null && slot.value().matches("(?s).*(['<;|{]|\\.\\./|//).*"))
                    .findFirst()
                    .orElse(slots.get(0));
            guesses.add("the vulnerable input is the %s '%s' (--parameter names another)"
                    .formatted(likeliest.kind(), likeliest.name()));
            return likeliest;
        });
    }

    private static Slot slot(Sample sample, String name, Slot otherwise) {
        return sample.slots().stream()
                .filter(slot -> slot.name().equals(name))
                .findFirst()
                .orElse(otherwise);
    }

    private String honestValue(Family family, Slot slot) {
        Matcher start = HONEST_START.matcher(slot.value());
        String value = lead.request() != null && start.lookingAt() ? start.group() : family.honest();
        if (family.cwe() == TRAVERSAL) {
            value = code.ownFiles().stream()
                    .filter(path -> path.matches("[^.][^/]*/[^/]+\\.(txt|html|csv|md|pdf|png|jpg|css)"))
                    .map(path -> path.substring(path.indexOf('/') + 1))
                    .findFirst()
                    .orElse(family.honest());
        }
        guesses.add("'%s' is an honest value for '%s'".formatted(value, slot.name()));
        return value;
    }

    private static String yaml(JsonNode node) {
        if (node.isObject()) {
            return node.propertyStream()
                    .map(entry -> (entry.getKey().matches("[A-Za-z_][\\w-]*") ? entry.getKey() : quoted(entry.getKey()))
                            + ": " + yaml(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        if (node.isArray()) {
            return node.valueStream().map(Scaffold::yaml).collect(joining(", ", "[", "]"));
        }
        return node.isString() ? quoted(node.asString()) : node.toString();
    }

    static String quoted(String text) {
        return UNPRINTABLE.matcher(Json.mapper().writeValueAsString(text)).replaceAll(found -> "\\\\u%04x"
                .formatted((int) found.group().charAt(0)));
    }
}
