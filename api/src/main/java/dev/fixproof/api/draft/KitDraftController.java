package dev.fixproof.api.draft;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.problem.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/findings/{id}/kit-draft")
@Tag(name = "Autofix")
class KitDraftController {
    private final KitDrafts drafts;

    KitDraftController(KitDrafts drafts) {
        this.drafts = drafts;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Allowed(Permission.ENGINEER)
    @Operation(summary = "Have the model draft checks for a finding's kit")
    KitDraft start(
            Caller caller, @PathVariable UUID id, @RequestBody(required = false) KitDrafts.@Nullable Options options) {
        return drafts.start(caller, id, requireNonNullElse(options, KitDrafts.Options.DEFAULT));
    }

    @GetMapping
    @Allowed(Permission.READ_KITS)
    @Operation(summary = "Show a finding's latest draft")
    KitDraft latest(Caller caller, @PathVariable UUID id) {
        return drafts.latest(caller, id).orElseThrow(() -> Problem.notFound("kit draft for the finding", id));
    }
}
