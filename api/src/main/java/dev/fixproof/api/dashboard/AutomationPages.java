package dev.fixproof.api.dashboard;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.autofix.Autofixes;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.github.PullRequests;
import dev.fixproof.api.kitcheck.KitChecks;
import dev.fixproof.api.model.Models;
import dev.fixproof.api.page.Html;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.View;

/** What the service does for a finding at the press of a button: confirm it, and have a model fix it. */
@Controller
class AutomationPages {
    private static final Paging LATEST = new Paging(1, null);

    private final KitChecks kitChecks;
    private final Autofixes autofixes;
    private final PullRequests pullRequests;
    private final Models models;

    AutomationPages(KitChecks kitChecks, Autofixes autofixes, PullRequests pullRequests, Models models) {
        this.kitChecks = kitChecks;
        this.autofixes = autofixes;
        this.pullRequests = pullRequests;
        this.models = models;
    }

    /** Gives a finding's page as much of the latest runs as the caller may see. */
    void describe(Caller caller, UUID finding, Html page) {
        if (caller.may(Permission.READ_KITS)) {
            page.with(
                    "check",
                    kitChecks.list(caller, finding, LATEST).items().stream()
                            .findFirst()
                            .orElse(null));
        }
        if (caller.may(Permission.READ_RESULTS)) {
            page.with("autofix", autofixes.latest(caller, finding).orElse(null))
                    .with("pullRequest", pullRequests.of(caller, finding).orElse(null))
                    .with("model", models.get(caller).model());
        }
    }

    @PostMapping("/findings/{id}/confirm")
    @Allowed(Permission.ENGINEER)
    View confirm(Caller caller, @PathVariable UUID id) {
        kitChecks.start(caller, id);
        return FindingPages.pageOf(id);
    }

    @PostMapping("/findings/{id}/autofix")
    @Allowed(Permission.ENGINEER)
    View autofix(Caller caller, @PathVariable UUID id) {
        autofixes.start(caller, id, Autofixes.Options.DEFAULT);
        return FindingPages.pageOf(id);
    }

    @PostMapping("/autofixes/{id}/cancel")
    @Allowed(Permission.ENGINEER)
    View stop(Caller caller, @PathVariable UUID id) {
        return FindingPages.pageOf(autofixes.cancel(caller, id).findingId());
    }
}
