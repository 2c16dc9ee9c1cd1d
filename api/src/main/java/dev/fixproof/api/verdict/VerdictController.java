package dev.fixproof.api.verdict;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.finding.Finding;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/findings/{id}")
@Tag(name = "Verdicts")
class VerdictController {
    record Ruling(
            @Schema(example = "accepted-risk") Finding.@Nullable Decision decision,

            @Schema(example = "The endpoint is removed in the next release.") @Nullable
            String reason) {}

    private final Verdicts verdicts;

    VerdictController(Verdicts verdicts) {
        this.verdicts = verdicts;
    }

    @GetMapping("/verdict")
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "Show the verdict, and what it rests on")
    VerdictRecord current(Caller caller, @PathVariable UUID id) {
        return verdicts.current(caller, id);
    }

    @GetMapping("/verdicts")
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "List every change of the verdict, newest first")
    Page<VerdictRecord> history(Caller caller, @PathVariable UUID id, @ParameterObject Paging paging) {
        return verdicts.history(caller, id, paging);
    }

    @PutMapping("/verdict")
    @Allowed(Permission.DECIDE)
    @Operation(summary = "Set the verdict, over whatever the attempts show")
    VerdictRecord decide(Caller caller, @PathVariable UUID id, @RequestBody Ruling ruling) {
        return verdicts.decide(caller, id, ruling.decision(), ruling.reason());
    }

    @DeleteMapping("/verdict")
    @Allowed(Permission.DECIDE)
    @Operation(summary = "Withdraw an admin's verdict")
    VerdictRecord withdraw(
            Caller caller, @PathVariable UUID id, @RequestParam(required = false) @Nullable String reason) {
        return verdicts.withdraw(caller, id, reason);
    }
}
