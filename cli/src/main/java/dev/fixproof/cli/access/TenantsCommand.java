package dev.fixproof.cli.access;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.client.Listing;
import dev.fixproof.cli.client.Listing.Column;
import dev.fixproof.cli.shell.Shell;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The operator's view of the tenants. */
@Command(
        name = "tenants",
        header = "List and create tenants, as the operator.",
        description = "Takes FIXPROOF_OPERATOR_TOKEN, or else FIXPROOF_TOKEN.",
        synopsisSubcommandLabel = "[COMMAND]")
public final class TenantsCommand implements Runnable {
    private static final List<Column> COLUMNS =
            List.of(Column.of("ID", "id"), Column.of("NAME", "name"), Listing.time("CREATED", "createdAt"));

    private final Shell shell;

    @Mixin
    Listing defaultListing;

    TenantsCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        list(defaultListing);
    }

    @Command(name = "list", header = "List the tenants. This is the default.")
    void list(@Mixin Listing listing) {
        try (ApiClient api = shell.operatorApi()) {
            listing.print(each -> api.list("/tenants", each), "No tenants.", COLUMNS);
        }
    }

    @Command(name = "create", header = "Create a tenant, and print its first admin token.")
    void create(
            @Parameters(paramLabel = "NAME", description = "The team's name.") String name, @Mixin Listing listing) {
        try (ApiClient api = shell.operatorApi()) {
            TokensCommand.printSecret(shell, listing, api.post("/tenants", Map.of("name", name)), "tenant");
        }
    }
}
