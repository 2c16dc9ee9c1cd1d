package dev.fixproof.cli.finding;

import static dev.fixproof.cli.client.ApiClient.with;
import static dev.fixproof.cli.client.Listing.text;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.client.Listing;
import dev.fixproof.cli.client.Listing.Column;
import dev.fixproof.cli.shell.Shell;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** Lists a server's findings. */
@Command(name = "findings", header = "List findings.", sortOptions = false)
public final class FindingsCommand implements Runnable {
    private static final List<Column> COLUMNS = List.of(
            Column.of("ID", "id"),
            Column.of("PROJECT", "project"),
            Column.of("SEVERITY", "severity"),
            Column.of("CWE", "cwe"),
            new Column("VERDICT", VerdictCommand::inWords),
            new Column("WHERE", FindingsCommand::place),
            Column.of("TITLE", "title"));

    private final Shell shell;

    @Option(names = "--project", paramLabel = "NAME", description = "Only this project's.")
    @Nullable
    String project;

    @Option(names = "--verdict", paramLabel = "WORD", description = "fixable, not-fixable, admin-set or none.")
    @Nullable
    String verdict;

    @Option(names = "--severity", paramLabel = "WORD", description = "critical, high, medium, low or info.")
    @Nullable
    String severity;

    @Option(names = "--state", paramLabel = "WORD", description = "open or closed.")
    @Nullable
    String state;

    @Option(names = "--cwe", paramLabel = "CWE", description = "Such as CWE-89.")
    @Nullable
    String cwe;

    @Option(names = "--rule", paramLabel = "ID", description = "The scanner's rule.")
    @Nullable
    String rule;

    @Option(names = "--tool", paramLabel = "NAME", description = "The scanner.")
    @Nullable
    String tool;

    @Option(names = "--path", paramLabel = "PREFIX", description = "Only in files whose path starts so.")
    @Nullable
    String path;

    @Option(names = "--search", paramLabel = "TEXT", description = "Only those that mention this.")
    @Nullable
    String search;

    @Option(names = "--sort", paramLabel = "WORD", description = "newest (the default), oldest, severity or path.")
    @Nullable
    String sort;

    @Option(names = "--limit", paramLabel = "N", description = "At most this many. Default: all.")
    long limit = Long.MAX_VALUE;

    @Option(names = "--format", paramLabel = "WORD", description = "Export them as sarif or csv.")
    @Nullable
    Export format;

    @Mixin
    Listing listing;

    FindingsCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        if (limit < 1) {
            throw Shell.wrongCall("--limit must be 1 or more.");
        }
        if (format != null && listing.isJson()) {
            throw Shell.wrongCall("Give --format or --json, not both.");
        }
        try (ApiClient api = shell.api()) {
            if (format == null) {
                listing.print(each -> api.list(query(), limit, each), "No findings.", COLUMNS);
            } else {
                format.write(each -> api.list(query(), limit, each), shell.terminal());
            }
        }
    }

    private String query() {
        String query = with("/findings", "project", project);
        query = with(query, "verdict", verdict);
        query = with(query, "severity", severity);
        query = with(query, "state", state);
        query = with(query, "cwe", cwe);
        query = with(query, "rule", rule);
        query = with(query, "tool", tool);
        query = with(query, "path", path);
        query = with(query, "q", search);
        query = with(query, "sort", sort);
        return with(query, "limit", Math.min(limit, ApiClient.LARGEST_PAGE));
    }

    static String place(JsonNode finding) {
        if (!finding.hasNonNull("path")) {
            return text(finding, "url");
        }
        return text(finding, "path") + (finding.hasNonNull("line") ? ":" + text(finding, "line") : "");
    }
}
