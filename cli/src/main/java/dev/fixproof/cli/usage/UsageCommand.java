package dev.fixproof.cli.usage;

import static dev.fixproof.cli.client.ApiClient.with;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.client.Listing;
import dev.fixproof.cli.client.Listing.Column;
import dev.fixproof.cli.shell.Shell;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Totals of what attempts cost. */
@Command(
        name = "usage",
        header = "Show tokens, cost and sandbox time, and the cost per verified fix.",
        description = "With --json it prints one object, {total, items}.",
        sortOptions = false)
public final class UsageCommand implements Runnable {
    private final Shell shell;

    @Option(
            names = "--by",
            paramLabel = "WORD",
            description = "project (the default), finding, fixer, model, day, week, month or quarter.")
    String by = "project";

    @Option(names = "--project", paramLabel = "NAME", description = "Only this project's attempts.")
    @Nullable
    String project;

    @Option(names = "--finding", paramLabel = "ID", description = "Only this finding's.")
    @Nullable
    String finding;

    @Option(names = "--fixer", paramLabel = "NAME", description = "Only this fixer's.")
    @Nullable
    String fixer;

    @Option(names = "--model", paramLabel = "NAME", description = "Only this model's.")
    @Nullable
    String model;

    @Option(names = "--from", paramLabel = "DATE", description = "The start of the period: a date or a time.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "DATE", description = "Its end.")
    @Nullable
    String to;

    @Mixin
    Listing listing;

    UsageCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        ObjectNode usage;
        try (ApiClient api = shell.api()) {
            usage = (ObjectNode) api.get(query());
            if (usage.hasNonNull("next")) {
                api.list(query(), usage.putArray("items")::add);
            }
        }
        usage.remove("next");
        if (listing.isJson()) {
            shell.terminal().json(usage);
            return;
        }
        ArrayNode rows = usage.withArray("items");
        if (!rows.isEmpty()) {
            rows.add(usage.withObject("total").put("key", "total"));
        }
        listing.print(
                rows::forEach,
                "No attempts.",
                List.of(
                        Column.of(by.toUpperCase(Locale.ROOT), "key"),
                        Column.of("ATTEMPTS", "attempts"),
                        Column.of("FIXES", "verifiedFixes"),
                        Column.of("TOKENS IN", "inputTokens"),
                        Column.of("TOKENS OUT", "outputTokens"),
                        Column.of("USD", "costUsd"),
                        Column.of("UNPRICED", "unpricedAttempts"),
                        Column.of("USD/FIX", "costPerVerifiedFixUsd"),
                        new Column("SANDBOX", UsageCommand::sandboxTime)));
    }

    private String query() {
        String query = with("/usage", "by", by.toLowerCase(Locale.ROOT));
        query = with(query, "project", project);
        query = with(query, "finding", finding);
        query = with(query, "fixer", fixer);
        query = with(query, "model", model);
        query = with(query, "from", from);
        query = with(query, "to", to);
        return with(query, "limit", ApiClient.LARGEST_PAGE);
    }

    private static String sandboxTime(JsonNode row) {
        return row.hasNonNull("sandboxMillis")
                ? String.format(Locale.ROOT, "%.1f s", row.path("sandboxMillis").asLong() / 1000.0)
                : "-";
    }
}
