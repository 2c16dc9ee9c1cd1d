package dev.fixproof.api.index;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.page.Html;
import dev.fixproof.api.page.Redirect;
import dev.fixproof.api.project.Projects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.View;

@Controller
@RequestMapping("/index")
class IndexPages {
    private final FixerIndex index;
    private final Editions editions;
    private final Projects projects;

    IndexPages(FixerIndex index, Editions editions, Projects projects) {
        this.index = index;
        this.editions = editions;
        this.projects = projects;
    }

    @GetMapping
    @Allowed(Permission.READ_RESULTS)
    View standings(Caller caller, IndexQuery query, Paging paging) {
        return Html.page("index/show")
                .with("query", query)
                .with("page", Page.within(index.standings(caller, query), paging))
                .with("projects", projects.list(caller, Paging.LARGEST))
                .with(
                        "baseline",
                        caller.may(Permission.ADMINISTER)
                                ? index.baseline(caller).orElse(null)
                                : null);
    }

    @PostMapping("/baseline")
    @Allowed(Permission.ADMINISTER)
    View setBaseline(Caller caller, @RequestParam String fixer) {
        if (fixer.isBlank()) {
            index.clearBaseline(caller);
        } else {
            index.setBaseline(caller, fixer);
        }
        return Redirect.to("/index").saying("The baseline is saved.");
    }

    @PostMapping("/editions")
    @Allowed(Permission.ADMINISTER)
    View freeze(Caller caller, @RequestParam(required = false) @Nullable String title, IndexQuery scope) {
        return Redirect.to("/index/editions/" + editions.freeze(caller, title, scope))
                .saying("The edition is frozen. Its fixers can now read their rows, and reply.");
    }

    @GetMapping("/editions")
    @Allowed(Permission.READ_FINDINGS)
    View list(Caller caller, Paging paging) {
        return Html.page("index/editions").with("page", editions.list(caller, paging));
    }

    @GetMapping("/editions/{id}")
    @Allowed(Permission.READ_FINDINGS)
    View edition(Caller caller, @PathVariable UUID id, Paging paging) {
        Edition edition = editions.get(caller, id);
        return Html.page("index/edition").with("edition", edition).with("page", Page.within(edition.items(), paging));
    }

    @GetMapping("/editions/{id}/export")
    @Allowed(Permission.READ_FINDINGS)
    ResponseEntity<byte[]> export(
            Caller caller, @PathVariable UUID id, @RequestParam(defaultValue = "html") Export format) {
        return format.of(editions.get(caller, id));
    }

    @PostMapping("/editions/{id}/replies")
    @Allowed(Permission.FIX)
    View reply(Caller caller, @PathVariable UUID id, @RequestParam(required = false) @Nullable String text) {
        editions.reply(caller, id, text);
        return Redirect.to("/index/editions/" + id).saying("Your reply is attached.");
    }
}
