package dev.fixproof.api.recheck;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Verdicts")
class RecheckController {
    private final Rechecks rechecks;

    RecheckController(Rechecks rechecks) {
        this.rechecks = rechecks;
    }

    @GetMapping("/api/v1/findings/{id}/rechecks")
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "List whether the fix held in each new source of the project, newest first")
    Page<RecheckRecord> list(Caller caller, @PathVariable UUID id, @ParameterObject Paging paging) {
        return rechecks.list(caller, id, paging);
    }
}
