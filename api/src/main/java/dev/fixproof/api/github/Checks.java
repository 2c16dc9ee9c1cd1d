package dev.fixproof.api.github;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** A commit's check runs and statuses, by name. Skipped and neutral ones count for nothing, either way. */
record Checks(List<String> passed, List<String> failed, boolean pending) {
    static Checks of(List<JsonNode> suites, List<JsonNode> runs, List<JsonNode> statuses) {
        List<String> passed = new ArrayList<>();
        List<String> failed = new ArrayList<>();
        boolean pending = false;
        for (JsonNode suite : suites) {
            // A workflow's later jobs are not runs yet. But every installed app gets a suite, and may leave it empty
            // for ever.
            boolean used = suite.path("latest_check_runs_count").asInt(0) > 0
                    || suite.at("/app/slug").asString("").equals("github-actions");
            pending |= used && !suite.path("status").asString("").equals("completed");
            if (suite.path("conclusion").asString("").equals("startup_failure")) {
                failed.add("a workflow that could not start");
            }
        }
        for (JsonNode run : runs) {
            String conclusion = run.path("conclusion").asString("");
            if (!run.path("status").asString("").equals("completed")) {
                pending = true;
            } else if (!conclusion.equals("skipped") && !conclusion.equals("neutral")) {
                (conclusion.equals("success") ? passed : failed).add(name(run.path("name")));
            }
        }
        for (JsonNode status : statuses) {
            String state = status.path("state").asString("");
            if (state.equals("pending")) {
                pending = true;
            } else {
                (state.equals("success") ? passed : failed).add(name(status.path("context")));
            }
        }
        return new Checks(
                passed.stream().sorted().toList(),
                failed.stream().sorted().distinct().limit(20).toList(),
                pending);
    }

    boolean isGreen() {
        return !pending && failed.isEmpty() && !passed.isEmpty();
    }

    private static String name(JsonNode name) {
        return StringUtils.abbreviate(name.asString("").replaceAll("\\p{Cntrl}", " "), 100);
    }
}
