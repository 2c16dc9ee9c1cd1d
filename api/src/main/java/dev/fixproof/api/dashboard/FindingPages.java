package dev.fixproof.api.dashboard;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.attempt.Attempts;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.FindingQuery;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.page.Html;
import dev.fixproof.api.page.Redirect;
import dev.fixproof.api.project.Projects;
import dev.fixproof.api.recheck.Rechecks;
import dev.fixproof.api.source.Sources;
import dev.fixproof.api.spend.Spend;
import dev.fixproof.api.spend.SpendQuery;
import dev.fixproof.api.verdict.Verdicts;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.TreeFile;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.View;

/** Findings, and their verdicts. */
@Controller
@RequestMapping("/findings")
class FindingPages {
    private static final long LARGEST_FILE_SHOWN = 4 << 20;
    private static final Paging RECHECKS_SHOWN = new Paging(10, null);

    private final Findings findings;
    private final Projects projects;
    private final Attempts attempts;
    private final Verdicts verdicts;
    private final Sources sources;
    private final Spend spend;
    private final Rechecks rechecks;
    private final AutomationPages automation;

    FindingPages(
            Findings findings,
            Projects projects,
            Attempts attempts,
            Verdicts verdicts,
            Sources sources,
            Spend spend,
            Rechecks rechecks,
            AutomationPages automation) {
        this.findings = findings;
        this.projects = projects;
        this.attempts = attempts;
        this.verdicts = verdicts;
        this.sources = sources;
        this.spend = spend;
        this.rechecks = rechecks;
        this.automation = automation;
    }

    @GetMapping
    @Allowed(Permission.READ_FINDINGS)
    View list(Caller caller, FindingQuery query, Paging paging) {
        return Html.page("finding/list")
                .with("page", findings.list(caller, query, paging))
                .with("projects", projects.list(caller, Paging.LARGEST));
    }

    /** The cursor pages the attempts. */
    @GetMapping("/{id}")
    @Allowed(Permission.READ_FINDINGS)
    View show(Caller caller, @PathVariable UUID id, Paging paging) {
        Finding finding = findings.get(caller, id);
        Html page = Html.page("finding/show")
                .with("finding", finding)
                .with(
                        "hasSource",
                        finding.sourceDigest() != null
                                || projects.get(caller, finding.project()).sourceDigest() != null)
                .with("attempts", attempts.list(caller, id, paging));
        if (caller.may(Permission.READ_RESULTS)) {
            page.with("history", verdicts.history(caller, id, Paging.LARGEST))
                    .with("rechecks", rechecks.list(caller, id, RECHECKS_SHOWN))
                    .with("total", spend.total(caller, new SpendQuery(null, null, id, null, null, null, null)));
        }
        automation.describe(caller, id, page);
        return page;
    }

    /** Asked for after the page has loaded, since a large source takes seconds to unpack. */
    @GetMapping("/{id}/code")
    @Allowed(Permission.READ_FINDINGS)
    View code(Caller caller, @PathVariable UUID id) {
        Finding finding = findings.get(caller, id);
        Optional<Listing> code = Optional.ofNullable(finding.path())
                // A scanner's path may be absolute, or a URL.
                .flatMap(RepoPath::parse)
                .map(sources.get(caller, id).files()::get)
                .filter(file -> file.isFile() && file.size() <= LARGEST_FILE_SHOWN)
                .map(TreeFile::text)
                .map(text -> Listing.around(text, requireNonNullElse(finding.line(), 0)))
                .filter(listing -> !listing.lines().isEmpty());
        return Html.fragment("finding/code").with("finding", finding).with("code", code.orElse(null));
    }

    @PostMapping("/{id}/verdict")
    @Allowed(Permission.DECIDE)
    View decide(
            Caller caller,
            @PathVariable UUID id,
            @RequestParam(required = false) Finding.@Nullable Decision decision,
            @RequestParam(defaultValue = "") String reason) {
        verdicts.decide(caller, id, decision, reason);
        return pageOf(id).saying("The verdict is set. It outranks every attempt until it is withdrawn.");
    }

    @PostMapping("/{id}/verdict/withdraw")
    @Allowed(Permission.DECIDE)
    View withdraw(Caller caller, @PathVariable UUID id, @RequestParam(defaultValue = "") String reason) {
        verdicts.withdraw(caller, id, reason);
        return pageOf(id).saying("The decision is withdrawn. The verdict follows the attempts again.");
    }

    static Redirect pageOf(UUID finding) {
        return Redirect.to("/findings/" + finding);
    }
}
