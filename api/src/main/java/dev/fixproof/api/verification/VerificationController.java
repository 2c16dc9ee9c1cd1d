package dev.fixproof.api.verification;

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
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/verifications")
@Tag(name = "Verifications")
public class VerificationController {
    private final Verifications verifications;

    VerificationController(Verifications verifications) {
        this.verifications = verifications;
    }

    /** 200 once it has ended, and 202 until then. */
    public static ResponseEntity<Verification> answer(Verification verification) {
        return ResponseEntity.status(verification.hasEnded() ? HttpStatus.OK : HttpStatus.ACCEPTED)
                .location(URI.create("/api/v1/verifications/" + verification.id()))
                .body(verification);
    }

    @GetMapping
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "List verifications, newest first")
    Page<Verification> list(Caller caller, @ParameterObject VerificationQuery query, @ParameterObject Paging paging) {
        return verifications.list(caller, query, paging);
    }

    @GetMapping("/{id}")
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "Show a verification, waiting up to 'wait' seconds for it to end")
    CompletableFuture<ResponseEntity<Verification>> get(
            Caller caller, @PathVariable UUID id, @RequestParam(defaultValue = "0") int wait) {
        return verifications.await(caller, id, wait).thenApply(VerificationController::answer);
    }

    @GetMapping("/{id}/patch")
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "Download the patch as it was submitted")
    ResponseEntity<byte[]> patch(Caller caller, @PathVariable UUID id) {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .body(verifications.patch(caller, id));
    }

    @PostMapping("/{id}/cancel")
    @Allowed(Permission.FIX)
    @Operation(summary = "Cancel a queued or running verification")
    Verification cancel(Caller caller, @PathVariable UUID id) {
        return verifications.cancel(caller, id);
    }

    @PostMapping("/{id}/rerun")
    @Allowed(Permission.ENGINEER)
    @Operation(summary = "Prove the same patch again, against the current source and kit")
    CompletableFuture<ResponseEntity<Verification>> rerun(
            Caller caller, Once once, @PathVariable UUID id, @RequestParam(defaultValue = "0") int wait) {
        return get(caller, once.run(caller, id, UUID.class, () -> verifications.rerun(caller, id)), wait);
    }
}
