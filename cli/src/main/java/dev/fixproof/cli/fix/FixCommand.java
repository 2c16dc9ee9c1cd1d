package dev.fixproof.cli.fix;

import static dev.fixproof.cli.client.ApiClient.path;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.client.Listing;
import dev.fixproof.cli.shell.ExitCode;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.terminal.Line;
import dev.fixproof.cli.terminal.Style;
import dev.fixproof.cli.terminal.Terminal;
import dev.fixproof.core.fault.FixproofException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** Starts the fix loop on a server, and follows it. */
@Command(
        name = "fix",
        header = "Have the server's model fix a finding, and prove each patch.",
        description = "The loop runs on the server, and goes on if this stops. Run it again to follow the same loop.",
        sortOptions = false,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:A patch is verified.",
            "1:The model gave up, its attempts or budget are spent, or the loop was cancelled.",
            "2:The call is wrong, or no model is configured.",
            "3:The finding could not be confirmed, so the model was not asked for a patch.",
            "4:The model's endpoint or the sandbox failed."
        })
public final class FixCommand implements Callable<Integer> {
    private static final long POLL_MILLIS = 250;

    private final Shell shell;
    private final Terminal terminal;

    @Parameters(paramLabel = "FINDING", description = "The finding's id.")
    String finding;

    @Option(names = "--attempts", paramLabel = "N", description = "The most answers to try. Default: the server's, 3.")
    @Nullable
    Integer attempts;

    @Option(names = "--edits", paramLabel = "N", description = "The most edits in a patch. Default: the server's, 6.")
    @Nullable
    Integer edits;

    @Option(names = "--file", paramLabel = "PATH", description = "Show the model this file of the source too.")
    List<String> files = new ArrayList<>();

    @Option(
            names = "--draft-checks",
            description = "First have the model draft checks, and add those that hold to the kit.")
    boolean draftChecks;

    @Option(names = "--force", description = "Draft although built-in attacks cover the finding's CWE.")
    boolean force;

    @Option(names = "--no-wait", description = "Start the loop, and exit with 0.")
    boolean noWait;

    @Option(names = "--cancel", description = "Stop the finding's loop instead.")
    boolean cancel;

    @Option(names = "--json", description = "Print the loop as JSON.")
    boolean json;

    FixCommand(Shell shell) {
        this.shell = shell;
        this.terminal = shell.terminal();
    }

    private record Options(
            @Nullable Integer maxAttempts, @Nullable Integer maxEdits, List<String> files) {}

    @Override
    public Integer call() {
        try (ApiClient api = shell.api()) {
            String start = path("/findings/{}/autofix", finding);
            if (cancel) {
                print(
                        api,
                        api.post(
                                path(
                                        "/autofixes/{}/cancel",
                                        api.get(start).path("id").asString()),
                                Map.of()));
                return ExitCode.OK;
            }
            if (draftChecks && !draft(api)) {
                return ExitCode.INSUFFICIENT_EVIDENCE;
            }
            JsonNode loop = api.post(start, new Options(attempts, edits, files));
            if (!noWait) {
                loop = follow(api, path("/autofixes/{}", loop.path("id").asString()), loop);
            }
            print(api, loop);
            return noWait ? ExitCode.OK : exitCode(loop);
        }
    }

    private boolean draft(ApiClient api) {
        String path = path("/findings/{}/kit-draft", finding);
        JsonNode draft = follow(api, path, api.post(path, Map.of("files", files, "force", force)));
        boolean done = draft.path("status").asString().equals("done");
        terminal.note(
                done
                        ? "Drafted checks: kept %s attacks and %s benign, dropped %s."
                                .formatted(draft.path("keptAttacks"), draft.path("keptBenign"), draft.path("dropped"))
                        : "No checks were drafted. " + draft.path("message").asString());
        return done;
    }

    private JsonNode follow(ApiClient api, String path, JsonNode first) {
        JsonNode state = first;
        String told = "";
        while (!state.hasNonNull("endedAt")) {
            String step = step(state);
            if (!json && !step.equals(told)) {
                terminal.note(step);
                told = step;
            }
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                throw FixproofException.cancelled(e);
            }
            state = api.get(path);
        }
        return state;
    }

    private static String step(JsonNode state) {
        int answers = state.path("attempts").asInt(0);
        return switch (state.path("status").asString()) {
            case "confirming" -> "Confirming that the finding reproduces";
            case "grading" -> "Running the drafted checks on the unpatched source";
            case "proving" -> "Proving attempt " + answers;
            default ->
                state.has("maxAttempts")
                        ? "Asking the model (attempt %d of %s)".formatted(answers + 1, state.path("maxAttempts"))
                        : "Asking the model for checks";
        };
    }

    private void print(ApiClient api, JsonNode loop) {
        if (json) {
            terminal.json(loop);
            return;
        }
        Instant began = Instant.parse(loop.path("createdAt").asString());
        List<List<String>> rows = new ArrayList<>();
        api.list(path("/findings/{}/attempts", finding), attempt -> {
            if (attempt.path("fixer").asString().equals("fixproof-autofix")
                    && Instant.parse(attempt.path("createdAt").asString()).isAfter(began)) {
                JsonNode usage = attempt.path("usage");
                rows.add(List.of(
                        Listing.text(attempt, attempt.hasNonNull("code") ? "code" : "outcome"),
                        Listing.text(attempt, "reasons"),
                        Listing.text(usage, "model"),
                        Listing.text(usage, "inputTokens"),
                        Listing.text(usage, "outputTokens"),
                        Listing.text(usage, "costUsd")));
            }
        });
        if (!rows.isEmpty()) {
            terminal.table(List.of("RESULT", "REASONS", "MODEL", "TOKENS IN", "TOKENS OUT", "USD"), rows);
        }
        String status = loop.path("status").asString();
        terminal.print(Line.of(Style.STRONG, status)
                .add(loop.hasNonNull("message") ? ": " + loop.path("message").asString() : ""));
        if (status.equals("fixed")) {
            terminal.print(
                    "Its proof: fixproof show " + loop.path("verificationId").asString());
        }
    }

    private static int exitCode(JsonNode loop) {
        return switch (loop.path(loop.hasNonNull("cause") ? "cause" : "status").asString()) {
            case "fixed" -> ExitCode.OK;
            case "not-confirmed" -> ExitCode.INSUFFICIENT_EVIDENCE;
            case "model-failed", "proof-failed" -> ExitCode.INFRASTRUCTURE;
            default -> ExitCode.REFUTED;
        };
    }
}
