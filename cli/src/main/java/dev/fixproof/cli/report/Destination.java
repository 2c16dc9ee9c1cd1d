package dev.fixproof.cli.report;

import static dev.fixproof.cli.client.ApiClient.path;
import static dev.fixproof.cli.client.ApiClient.with;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** Where on a server a report goes. */
final class Destination {
    @Option(names = "--project", paramLabel = "NAME", description = "The project, which exists from its first use.")
    @Nullable
    String project;

    @Option(names = "--branch", paramLabel = "NAME", description = "The branch that was scanned.")
    @Nullable
    String branch;

    @Option(
            names = "--category",
            paramLabel = "NAME",
            description = "Keeps this scan apart from the same tool's scans of other parts of the project.")
    @Nullable
    String category;

    String project() {
        if (project == null || project.isBlank()) {
            throw Shell.wrongCall("Name the project that these findings belong to, with --project NAME.");
        }
        return project;
    }

    JsonNode send(ApiClient api, boolean partial, ApiClient.Upload report) {
        String route = with(with(path("/projects/{}/reports", project()), "branch", branch), "category", category);
        return api.upload("POST", with(route, "partial", partial ? true : null), "application/octet-stream", report);
    }

    void print(Terminal terminal, JsonNode result, boolean json) {
        if (json) {
            terminal.json(result);
            return;
        }
        terminal.print("%s: %d found, %d opened, %d closed."
                .formatted(
                        project(),
                        result.path("found").asInt(),
                        result.path("opened").asInt(),
                        result.path("closed").asInt()));
    }
}
