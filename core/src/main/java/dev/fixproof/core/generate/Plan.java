package dev.fixproof.core.generate;

import dev.fixproof.core.family.Family;
import dev.fixproof.core.family.Variant;
import dev.fixproof.core.kit.Action;
import dev.fixproof.core.kit.Generate;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.Spot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The attacks of one {@code generate} entry. They follow from the kit alone, so both sides get the same list. */
public final class Plan {

    /**
     * One generated attack.
     *
     * @param id the object that it asks for; empty in other families
     */
    public record Probe(String name, Variant variant, String id) {}

    private final Generate entry;
    private final Spot spot;
    private final Map<String, String> known;
    private final List<Probe> probes = new ArrayList<>();

    public Plan(Generate entry, Kit.@Nullable FlagPlace flag) {
        this.entry = entry;
        this.known = Honest.valuesOf(entry);
        this.spot = entry.family().takesXml() ? Honest.wholeDocument(entry.spot()) : entry.spot();
        known.putAll(entry.family().found());
        if (flag != null && flag.file() != null) {
            known.put("flagFile", flag.file().substring(1));
        }
        listProbes(entry.family());
    }

    public Generate entry() {
        return entry;
    }

    public List<Probe> probes() {
        return probes;
    }

    /** Taken from an honest request, since the mark may stand in the first segment of the path. */
    public @Nullable String route() {
        return spot.fill(known.getOrDefault("honest", "")).orElse(spot.action()).route();
    }

    Spot spot() {
        return spot;
    }

    Map<String, String> known() {
        return known;
    }

    /** Empty if the variant needs a value that the kit does not give, or cannot be sent at this spot. */
    Optional<Action> action(Variant variant, Map<String, String> values) {
        Variant.Form form = variant.form();
        return variant.text(values).flatMap(text -> spot.fill(new Spot.Input(text, form.raw(), form.literal())));
    }

    /** Forms that come to the same bytes at this spot, such as URL escapes in a JSON value, are sent once. */
    private void listProbes(Family family) {
        Chance rehearsal = new Chance(new Random(0));
        Map<String, String> values = new HashMap<>(known);
        values.putAll(rehearsal.forStage());
        values.putAll(rehearsal.forAttack());
        values.put("port", "1");
        Set<List<Object>> seen = new HashSet<>();
        for (String id : family.takesIds() ? entry.ids() : List.of("")) {
            values.put("id", id);
            for (Variant variant : family.variants()) {
                Optional<Action> action = action(variant, values);
                if (action.isPresent() && seen.add(List.of(action.get(), variant.oracle()))) {
                    String name = entry.name() + ": " + (id.isEmpty() ? "" : id + " ") + variant.name();
                    probes.add(new Probe(name, variant, id));
                }
            }
        }
    }
}
