package dev.fixproof.core.kit;

import static java.util.stream.Collectors.joining;

import dev.fixproof.core.family.Families;
import dev.fixproof.core.family.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a kit's {@code generate}. */
final class GenerateReader {
    private static final int MAX_ENTRIES = 50;
    private static final int MAX_VALUES = 20;
    private static final Pattern CWE = Pattern.compile("(?i)(?:cwe-?)?(\\d{1,5})");

    private final CheckReader checks;
    private final boolean hasFlag;
    private final List<Attack> attacks;
    private final List<BenignCheck> benign;
    private final List<Generate> read = new ArrayList<>();

    GenerateReader(CheckReader checks, boolean hasFlag, List<Attack> attacks, List<BenignCheck> benign) {
        this.checks = checks;
        this.hasFlag = hasFlag;
        this.attacks = attacks;
        this.benign = benign;
    }

    List<Generate> read(List<Value> entries) {
        if (entries.size() > MAX_ENTRIES) {
            throw entries.get(MAX_ENTRIES)
                    .fault("'generate' may have %d entries. Give each finding its own kit.".formatted(MAX_ENTRIES));
        }
        entries.forEach(entry -> read.add(entry(entry)));
        return List.copyOf(read);
    }

    private Generate entry(Value value) {
        Section entry =
                value.section("cwe", "name", "http", "run", "stdin", "honest", "ids", "fires", "seconds", "advisory");
        Family family = family(entry.require("cwe", "89"));
        Action action = checks.action(entry);
        Spot spot = CheckReader.spot(value, action, Generate.MARK)
                .orElseThrow(
                        () -> value.fault(
                                "nothing here says where the attacks go. Put \"{{payload}}\", in quotes, in place of the vulnerable input."));
        Match fires = entry.optional("fires", match -> MatchReader.read(match, action instanceof Action.Script));
        List<String> ids = values(entry, "ids");
        if (family.takesIds() && (ids.isEmpty() || (fires == null && !hasFlag))) {
            throw value.fault("this family needs 'ids' that belong to someone else, as in ids: [3, 4], and a way to"
                    + " know their content: plant the 'flag' in it, or add fires: {contains: some text of theirs}.");
        }
        if (!family.takesIds() && (fires != null || !ids.isEmpty())) {
            throw value.fault("'ids' and 'fires' are for object references (cwe: 639). Remove them here.");
        }
        List<String> honest = values(entry, "honest");
        return new Generate(
                name(entry, family, action),
                family,
                spot,
                honest.isEmpty() ? honestValuesAt(spot) : honest,
                ids,
                fires,
                entry.optional("seconds", seconds -> seconds.number(0.1, KitReader.MAX_SECONDS)),
                entry.optional("advisory", Value::filledArgument));
    }

    private static Family family(Value cwe) {
        Matcher number = CWE.matcher(cwe.text().strip());
        Optional<Family> family =
                number.matches() ? Families.forCwe(Integer.parseInt(number.group(1))) : Optional.empty();
        return family.orElseThrow(
                () -> cwe.fault("there is no family for '%s'. Use one of %s, or write the attacks under 'attacks'."
                        .formatted(
                                cwe.text(),
                                Families.cwes().stream().map(String::valueOf).collect(joining(", ")))));
    }

    private static List<String> values(Section entry, String key) {
        List<Value> values = entry.find(key).map(Value::oneOrMany).orElse(List.of());
        if (values.size() > MAX_VALUES) {
            throw values.get(MAX_VALUES).fault("'%s' may list %d values.".formatted(key, MAX_VALUES));
        }
        return values.stream().map(Value::filledArgument).distinct().toList();
    }

    private List<String> honestValuesAt(Spot spot) {
        Landmarks landmarks = new Landmarks(spot);
        return benign.stream()
                .filter(check -> !expectsRefusal(check))
                .flatMap(check -> landmarks.valueIn(check.action()).stream())
                .distinct()
                .limit(MAX_VALUES)
                .toList();
    }

    private static boolean expectsRefusal(BenignCheck check) {
        Match expect = check.expect();
        return expect != null
                && ((expect.status() != null && expect.status() >= 400)
                        || (expect.exit() != null && expect.exit() != 0));
    }

    /** Its attacks are named after it, and the two sides are joined by those names. */
    private String name(Section entry, Family family, Action action) {
        Optional<Value> given = entry.find("name");
        if (given.isPresent()) {
            String name = CheckReader.shortName(given.get());
            if (isTaken(name)) {
                throw given.get().fault("another check's name begins with '%s'. Choose another.".formatted(name));
            }
            return name;
        }
        String route = action.route();
        String usual =
                route == null || !route.matches("[\\w.-]{1,40}") ? family.name() : family.name() + " at /" + route;
        String name = usual;
        for (int count = 2; isTaken(name); count++) {
            name = "%s (%d)".formatted(usual, count);
        }
        return name;
    }

    private boolean isTaken(String name) {
        String prefix = name + ": ";
        return attacks.stream().anyMatch(attack -> attack.name().startsWith(prefix))
                || read.stream()
                        .map(other -> other.name() + ": ")
                        .anyMatch(other -> other.startsWith(prefix) || prefix.startsWith(other));
    }
}
