package dev.fixproof.core.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the results of one SARIF run refer to: its tool, rules, messages and paths. */
final class SarifRun {
    /** The number of the driver among a tool's components. Its extensions count from 0. */
    static final int DRIVER = -1;

    final SarifPaths paths = new SarifPaths();
    boolean analysed;

    private final Document document;
    private final Map<Integer, List<SarifRule>> rulesByComponent = new HashMap<>();
    private final Map<String, SarifRule> rulesById = new HashMap<>();
    private Node messages = Node.NONE;
    private String tool = "unnamed";
    private String category = "";
    private @Nullable String problem;
    private @Nullable Scan scan;

    SarifRun(Document document) {
        this.document = document;
    }

    void name(Node name) {
        tool = document.retain(name.textOr(tool));
    }

    /** An automation id is a category, a slash, and the name of this one run. */
    void categorise(Node automationId) {
        String id = automationId.textOr("");
        category = document.retain(id.substring(0, Math.max(0, id.lastIndexOf('/'))));
    }

    void fail(String why) {
        problem = problem == null ? why : problem;
    }

    void addMessages(Node strings) {
        messages = document.retain(strings);
    }

    void addRule(int component, Node node) {
        SarifRule rule = document.retain(SarifRule.of(node));
        rulesByComponent.computeIfAbsent(component, unused -> new ArrayList<>()).add(rule);
        if (component == DRIVER || !rulesById.containsKey(rule.id())) {
            rulesById.put(rule.id(), rule);
        }
    }

    /** An index wins, unless it contradicts the id, as it does once a filter has dropped rules. */
    SarifRule ruleOf(Node result) {
        String id = result.at("ruleId").or(result.at("rule", "id")).textOr("");
        int component =
                Math.max(DRIVER, result.at("rule", "toolComponent", "index").number());
        int index = result.at("rule", "index").or(result.at("ruleIndex")).number();
        List<SarifRule> rules = rulesByComponent.getOrDefault(component, List.of());
        if (index >= 0 && index < rules.size()) {
            SarifRule indexed = rules.get(index);
            if (id.isEmpty() || id.equals(indexed.id()) || id.startsWith(indexed.id() + "/")) {
                return indexed;
            }
        }
        return rulesById.getOrDefault(id, SarifRule.UNKNOWN);
    }

    Node message(SarifRule rule, String id) {
        return rule.messages().at(id, "text").or(messages.at(id, "text"));
    }

    Scan scan() {
        if (scan == null) {
            scan = new Scan(tool, category, analysed ? problem : "The run has no results: no analysis took place.");
        }
        return scan;
    }
}
