package dev.fixproof.cli.access;

import static dev.fixproof.cli.client.ApiClient.path;
import static dev.fixproof.cli.client.Listing.text;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.client.Listing;
import dev.fixproof.cli.client.Listing.Column;
import dev.fixproof.cli.shell.Shell;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** An admin's view of the tenant's tokens. */
@Command(name = "tokens", header = "List, create and revoke API tokens.", synopsisSubcommandLabel = "[COMMAND]")
public final class TokensCommand implements Runnable {
    private static final List<Column> COLUMNS = List.of(
            Column.of("ID", "id"),
            Column.of("NAME", "name"),
            Column.of("ROLE", "role"),
            new Column("PROJECTS", token -> token.path("projects").isEmpty() ? "all" : text(token, "projects")),
            Listing.time("EXPIRES", "expiresAt"),
            Listing.time("REVOKED", "revokedAt"));

    private final Shell shell;

    @Mixin
    Listing defaultListing;

    TokensCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        list(defaultListing);
    }

    @Command(name = "list", header = "List the tokens. This is the default.")
    void list(@Mixin Listing listing) {
        try (ApiClient api = shell.api()) {
            listing.print(each -> api.list("/tokens", each), "No tokens.", COLUMNS);
        }
    }

    @Command(name = "create", header = "Create a token, and print it. It is never shown again.")
    void create(
            @Parameters(paramLabel = "NAME", description = "Who or what will use it.") String name,
            @Option(
                            names = "--role",
                            required = true,
                            paramLabel = "ROLE",
                            description = "admin, engineer, viewer, scanner or fixer.")
                    String role,
            @Option(names = "--project", paramLabel = "NAME", description = "Limit it to these projects.") @Nullable
                    List<String> projects,
            @Option(names = "--expires", paramLabel = "WHEN", description = "30d, 12h, a date (UTC) or a time.")
                    @Nullable
                    String expires,
            @Mixin Listing listing) {
        Map<String, Object> body = new HashMap<>(Map.of("name", name, "role", role.toLowerCase(Locale.ROOT)));
        if (projects != null) {
            body.put("projects", projects);
        }
        if (expires != null) {
            body.put("expiresAt", expiry(expires).toString());
        }
        try (ApiClient api = shell.api()) {
            printSecret(shell, listing, api.post("/tokens", body), "token");
        }
    }

    @Command(name = "revoke", header = "Revoke a token.")
    void revoke(@Parameters(paramLabel = "ID", description = "Its id, from 'fixproof tokens'.") String id) {
        try (ApiClient api = shell.api()) {
            api.delete(path("/tokens/{}", id));
        }
        shell.terminal().note("Revoked " + id + ".");
    }

    /** Only the token goes to stdout, so that a script can capture it. */
    static void printSecret(Shell shell, Listing listing, JsonNode created, String what) {
        if (listing.isJson()) {
            shell.terminal().json(created);
        } else {
            shell.terminal()
                    .note("Created the %s %s. Its secret is shown only now.".formatted(what, text(created, "id")));
            shell.terminal().print(text(created, "token"));
        }
    }

    private static Instant expiry(String when) {
        try {
            if (when.matches("\\d{1,5}[dhDH]")) {
                return Instant.now().plus(Duration.parse((when.matches(".*[dD]") ? "P" : "PT") + when));
            }
            return when.contains("T")
                    ? OffsetDateTime.parse(when).toInstant()
                    : LocalDate.parse(when).atStartOfDay(ZoneOffset.UTC).toInstant();
        } catch (DateTimeException e) {
            throw Shell.wrongCall(
                    "--expires takes 30d, 12h, 2030-01-31 or 2030-01-31T12:00:00Z, not '%s'.".formatted(when));
        }
    }
}
