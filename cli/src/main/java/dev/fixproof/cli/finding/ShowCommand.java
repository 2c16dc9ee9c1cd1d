package dev.fixproof.cli.finding;

import static dev.fixproof.cli.client.ApiClient.path;
import static dev.fixproof.cli.client.Listing.text;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.client.ApiException;
import dev.fixproof.cli.client.Listing;
import dev.fixproof.cli.client.Listing.Column;
import dev.fixproof.cli.proof.ProofPrinter;
import dev.fixproof.cli.proof.Verifications;
import dev.fixproof.cli.shell.Shell;
import dev.fixproof.cli.terminal.Line;
import dev.fixproof.cli.terminal.Style;
import dev.fixproof.cli.terminal.Terminal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Shows one finding or one verification, as far as the token's role may see it. */
@Command(name = "show", header = "Show a finding with its attempts, or a verification with its evidence.")
public final class ShowCommand implements Runnable {
    private static final List<Column> ATTEMPTS = List.of(
            Listing.time("ATTEMPTED", "createdAt"),
            Column.of("FIXER", "fixer"),
            new Column("OUTCOME", attempt -> firstOf(attempt, "outcome", "status", "kind")),
            new Column("WHY", attempt -> firstOf(attempt, "code", "reasons")),
            new Column("USD", attempt -> text(attempt.path("usage"), "costUsd")),
            Column.of("VERIFICATION", "verificationId"));

    private final Shell shell;
    private final Terminal terminal;

    @Parameters(paramLabel = "ID", description = "A finding's id, or a verification's.")
    String id;

    @Option(
            names = {"-v", "--verbose"},
            description = "Show every check and log of a verification.")
    boolean verbose;

    @Mixin
    Listing listing;

    ShowCommand(Shell shell) {
        this.shell = shell;
        this.terminal = shell.terminal();
    }

    @Override
    public void run() {
        try (ApiClient api = shell.api()) {
            Optional<JsonNode> finding = get(api, "/findings/{}", Set.of(404));
            if (finding.isPresent()) {
                showFinding(api, (ObjectNode) finding.get());
            } else {
                showVerification(get(api, "/verifications/{}", Set.of(404))
                        .orElseThrow(() -> Shell.wrongCall(
                                "No finding or verification has the id %s. 'fixproof findings' lists them."
                                        .formatted(id))));
            }
        }
    }

    private Optional<JsonNode> get(ApiClient api, String template, Set<Integer> absent) {
        try {
            return Optional.of(api.get(path(template, id)));
        } catch (ApiException e) {
            if (absent.contains(e.status())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private void showFinding(ApiClient api, ObjectNode finding) {
        ArrayNode attempts = finding.putArray("attempts");
        api.list(path("/findings/{}/attempts", id), attempts::add);
        get(api, "/findings/{}/brief", Set.of(403, 404, 409)).ifPresent(brief -> {
            finding.set("reportedAttacks", brief.path("reportedAttacks"));
            finding.set("attemptsLeft", brief.get("attemptsLeft"));
        });
        if (listing.isJson()) {
            terminal.json(finding);
            return;
        }
        terminal.print(Line.of(Style.STRONG, text(finding, "title")));
        field("Id", text(finding, "id"));
        field("Project", text(finding, "project"));
        field("Where", FindingsCommand.place(finding));
        field("Severity", text(finding, "severity"));
        field("Weakness", text(finding, "cwe"));
        field("Scanner", text(finding, "tool"));
        field("Rule", text(finding, "rule"));
        field("Package", text(finding, "packageUrl"));
        field("Fixed in", text(finding, "fixedVersions"));
        field("State", text(finding, "state"));
        field("Verdict", finding.hasNonNull("verdict") ? VerdictCommand.inWords(finding) : "none");
        field("Source", text(finding, "sourceDigest"));
        field("Kit", text(finding, "kitDigest"));
        field("Attempts left", text(finding, "attemptsLeft"));
        finding.path("reportedAttacks").forEach(attack -> field("Reported attack", attack.toString()));
        ProofPrinter.log("Message", finding.path("message").asString(""), true).forEach(terminal::print);
        ProofPrinter.log("Code", finding.path("snippet").asString(""), true).forEach(terminal::print);
        terminal.print("");
        listing.print(attempts::forEach, "No attempts yet.", ATTEMPTS);
    }

    private void showVerification(JsonNode verification) {
        if (listing.isJson()) {
            terminal.json(verification);
            return;
        }
        if (verification.hasNonNull("outcome")) {
            Verifications.lines(id, verification, verbose).forEach(terminal::print);
        } else {
            terminal.print("%s is %s.".formatted(id, text(verification, "status")));
        }
        field("Finding", text(verification, "findingId"));
        field("Fixer", text(verification, "fixer"));
    }

    private void field(String name, String value) {
        if (!value.equals("-")) {
            terminal.print(Line.of(Style.FAINT, "  %-16s".formatted(name)).add(value));
        }
    }

    private static String firstOf(JsonNode item, String... fields) {
        for (String field : fields) {
            if (item.hasNonNull(field)) {
                return text(item, field);
            }
        }
        return "-";
    }
}
