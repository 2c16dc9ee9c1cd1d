package dev.fixproof.cli.finding;

import static dev.fixproof.cli.client.ApiClient.path;
import static dev.fixproof.cli.client.ApiClient.with;
import static dev.fixproof.cli.client.Listing.text;
import static dev.fixproof.cli.shell.Shell.wrongCall;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.client.Listing;
import dev.fixproof.cli.client.Listing.Column;
import dev.fixproof.cli.shell.Shell;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** Reads a finding's verdict or its history, and lets an admin decide or withdraw. */
@Command(name = "verdict", header = "Show, set or withdraw a finding's verdict.", sortOptions = false)
public final class VerdictCommand implements Runnable {
    private static final List<Column> COLUMNS = List.of(
            new Column("VERDICT", verdict -> verdict.hasNonNull("verdict") ? inWords(verdict) : "none"),
            Listing.time("SINCE", "createdAt"),
            Column.of("BY", "actor"),
            Column.of("REASON", "reason"));

    private final Shell shell;

    @Parameters(index = "0", paramLabel = "FINDING", description = "The finding's id.")
    String finding;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "DECISION",
            description = "Decide, as an admin: fixable, not-fixable, false-positive or accepted-risk.")
    @Nullable
    String decision;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why. A decision needs one.")
    @Nullable
    String reason;

    @Option(names = "--withdraw", description = "Take an admin's decision back.")
    boolean withdraw;

    @Option(names = "--history", description = "List every change, newest first.")
    boolean history;

    @Mixin
    Listing listing;

    VerdictCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        if (decision != null && withdraw) {
            throw wrongCall("Give a decision or --withdraw, not both.");
        }
        if (decision == null && !withdraw && reason != null) {
            throw wrongCall("--reason goes with a decision or with --withdraw.");
        }
        String verdict = path("/findings/{}/verdict", finding);
        try (ApiClient api = shell.api()) {
            if (decision != null) {
                if (reason == null) {
                    throw wrongCall("A decision needs --reason TEXT.");
                }
                api.put(verdict, Map.of("decision", decision.toLowerCase(Locale.ROOT), "reason", reason));
            } else if (withdraw) {
                api.delete(with(verdict, "reason", reason));
            }
            if (history) {
                listing.print(
                        each -> api.list(path("/findings/{}/verdicts", finding), each), "No verdict yet.", COLUMNS);
            } else {
                listing.print(each -> each.accept(api.get(verdict)), "No verdict yet.", COLUMNS);
            }
        }
    }

    /** The verdict of a finding or of a history entry, with an admin's decision beside it. */
    static String inWords(JsonNode item) {
        return text(item, "verdict") + (item.hasNonNull("decision") ? " (" + text(item, "decision") + ")" : "");
    }
}
