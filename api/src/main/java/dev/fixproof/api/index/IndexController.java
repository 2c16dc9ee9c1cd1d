package dev.fixproof.api.index;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.idempotency.Once;
import dev.fixproof.api.index.IndexQuery.By;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/index")
@Tag(name = "Fixer Index")
class IndexController {
    record Baseline(
            @Schema(example = "our-engineers") @Nullable String fixer) {}

    record NewEdition(
            @Schema(example = "First quarter, 2027") @Nullable
            String title,

            @Nullable By by,
            @Nullable String quarter,
            @Nullable String project,
            @Nullable String cwe,
            @Nullable String fixer) {}

    record NewReply(
            @Schema(example = "Our March release mends the path checks.") @Nullable
            String text) {}

    private final FixerIndex index;
    private final Editions editions;

    IndexController(FixerIndex index, Editions editions) {
        this.index = index;
        this.editions = editions;
    }

    @GetMapping
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "Compare fixers: closed alerts, verified fixes, reasons for failure and cost")
    Page<Standing> standings(Caller caller, @ParameterObject IndexQuery query, @ParameterObject Paging paging) {
        return Page.within(index.standings(caller, query), paging);
    }

    @GetMapping("/baseline")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Show which fixer is the baseline row")
    Baseline baseline(Caller caller) {
        return new Baseline(index.baseline(caller).orElse(null));
    }

    @PutMapping("/baseline")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Mark a fixer as the baseline row")
    Baseline setBaseline(Caller caller, @RequestBody Baseline baseline) {
        return new Baseline(index.setBaseline(caller, baseline.fixer()));
    }

    @DeleteMapping("/baseline")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Have no baseline row")
    void clearBaseline(Caller caller) {
        index.clearBaseline(caller);
    }

    @PostMapping("/editions")
    @ResponseStatus(HttpStatus.CREATED)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Freeze the Index as an edition")
    Edition freeze(Caller caller, Once once, @RequestBody NewEdition wanted) {
        IndexQuery scope =
                new IndexQuery(wanted.by(), wanted.quarter(), wanted.project(), wanted.cwe(), wanted.fixer());
        return editions.get(
                caller, once.run(caller, wanted, UUID.class, () -> editions.freeze(caller, wanted.title(), scope)));
    }

    @GetMapping("/editions")
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "List editions, newest first; for a fixer, those that it has a row in")
    Page<Edition.Cover> list(Caller caller, @ParameterObject Paging paging) {
        return editions.list(caller, paging);
    }

    @GetMapping("/editions/{id}")
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "Show an edition and its replies; to a fixer, its own alone")
    Edition edition(Caller caller, @PathVariable UUID id) {
        return editions.get(caller, id);
    }

    @GetMapping("/editions/{id}/export")
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "Save an edition as HTML or CSV")
    ResponseEntity<byte[]> export(
            Caller caller, @PathVariable UUID id, @RequestParam(defaultValue = "html") Export format) {
        return format.of(editions.get(caller, id));
    }

    @PostMapping("/editions/{id}/replies")
    @ResponseStatus(HttpStatus.CREATED)
    @Allowed(Permission.FIX)
    @Operation(summary = "As a fixer, reply to one's own row")
    Edition.Reply reply(Caller caller, Once once, @PathVariable UUID id, @RequestBody NewReply reply) {
        return once.run(caller, reply, Edition.Reply.class, () -> editions.reply(caller, id, reply.text()));
    }
}
