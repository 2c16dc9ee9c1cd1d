package dev.fixproof.api.kitcheck;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.idempotency.Once;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.net.URI;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Kit checks")
class KitCheckController {
    private final KitChecks checks;

    KitCheckController(KitChecks checks) {
        this.checks = checks;
    }

    @PostMapping("/findings/{id}/kit-checks")
    @Allowed(Permission.ENGINEER)
    @Operation(summary = "Run the kit on the unpatched source alone, to confirm the finding and grade the kit")
    CompletableFuture<ResponseEntity<KitCheck>> start(
            Caller caller, Once once, @PathVariable UUID id, @RequestParam(defaultValue = "0") int wait) {
        return get(caller, once.run(caller, id, UUID.class, () -> checks.start(caller, id)), wait);
    }

    @GetMapping("/findings/{id}/kit-checks")
    @Allowed(Permission.READ_KITS)
    @Operation(summary = "List a finding's kit checks, newest first")
    Page<KitCheck> list(Caller caller, @PathVariable UUID id, @ParameterObject Paging paging) {
        return checks.list(caller, id, paging);
    }

    @GetMapping("/kit-checks/{id}")
    @Allowed(Permission.READ_KITS)
    @Operation(summary = "Show a kit check, waiting up to 'wait' seconds for it to end")
    CompletableFuture<ResponseEntity<KitCheck>> get(
            Caller caller, @PathVariable UUID id, @RequestParam(defaultValue = "0") int wait) {
        return checks.await(caller, id, wait)
                .thenApply(check -> ResponseEntity.status(check.hasEnded() ? HttpStatus.OK : HttpStatus.ACCEPTED)
                        .location(URI.create("/api/v1/kit-checks/" + check.id()))
                        .body(check));
    }
}
