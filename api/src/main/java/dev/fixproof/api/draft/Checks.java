package dev.fixproof.api.draft;

import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.KitReader;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.KitGrade;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;

/** Drafted checks, as the kit's manifest will hold them. */
public record Checks(List<JsonNode> attacks, List<JsonNode> benign) {
    static final Checks NONE = new Checks(List.of(), List.of());
    static final int MOST = 25;

    private static final String HEADING = "\n# A model drafted what follows. Another draft replaces it.\n";

    /** Takes only what a draft may say. With no 'fires', an attack counts by capturing the flag, and by nothing else. */
    static Checks from(JsonNode answer) {
        return new Checks(
                entries(answer.path("attacks"), "http", "run", "stdin"),
                entries(answer.path("benign"), "http", "run", "stdin", "expect"));
    }

    private static List<JsonNode> entries(JsonNode list, String... keys) {
        List<JsonNode> entries = new ArrayList<>();
        list.valueStream().filter(JsonNode::isObject).limit(MOST).forEach(entry -> {
            String name = "draft %d: %s"
                    .formatted(
                            entries.size() + 1,
                            StringUtils.left(entry.path("name").asString(""), 100));
            entries.add(Json.mapper()
                    .createObjectNode()
                    .put("name", name.strip())
                    .setAll(entry.asObject().deepCopy().retain(keys)));
        });
        return entries;
    }

    int size() {
        return attacks.size() + benign.size();
    }

    /** Without the checks that a kit would be refused for. */
    Checks wellFormedIn(Kit kit) {
        return new Checks(
                attacks.stream()
                        .filter(attack -> new Checks(List.of(attack), List.of()).fit(kit))
                        .toList(),
                benign.stream()
                        .filter(check -> new Checks(List.of(), List.of(check)).fit(kit))
                        .toList());
    }

    /** The attacks that fired on the unpatched code, and the benign checks that succeeded there and count. */
    Checks provenBy(KitGrade grade) {
        Set<String> fired = grade.attacks().stream()
                .filter(attack -> attack.trial().result() == Evidence.AttackResult.FIRED)
                .map(KitGrade.Attack::name)
                .collect(Collectors.toSet());
        Set<String> counting = grade.benign().stream()
                .filter(check -> check.counts() && check.succeeded())
                .map(KitGrade.Benign::name)
                .collect(Collectors.toSet());
        return new Checks(named(attacks, fired), named(benign, counting));
    }

    private static List<JsonNode> named(List<JsonNode> entries, Set<String> names) {
        return entries.stream()
                .filter(entry -> names.contains(entry.path("name").asString()))
                .toList();
    }

    boolean fit(Kit kit) {
        try {
            return addedTo(kit, "a model").draftedBy() != null;
        } catch (FixproofException wrong) {
            return false;
        }
    }

    /** Appends a section, so that what a person wrote stays as they wrote it. */
    Kit addedTo(Kit kit, String model) {
        String written = StringUtils.substringBefore(
                kit.files().file(Kit.MANIFEST).orElseThrow().text(), HEADING);
        String manifest = written + HEADING + "drafted:\n  by: " + yaml(model) + section("attacks", attacks)
                + section("benign", benign) + "\n";
        return KitReader.read(kit.files().overlay(Tree.of(Map.of(new RepoPath(Kit.MANIFEST), TreeFile.of(manifest)))));
    }

    private static String section(String key, List<JsonNode> entries) {
        return entries.stream()
                .map(entry -> "\n    - " + yaml(entry))
                .collect(Collectors.joining("", "\n  " + key + ":", ""));
    }

    /** JSON in ASCII is YAML too. */
    private static String yaml(Object value) {
        return Json.mapper().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(value);
    }
}
