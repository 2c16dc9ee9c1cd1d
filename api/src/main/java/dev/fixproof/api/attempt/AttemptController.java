package dev.fixproof.api.attempt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.fixer.FixerView;
import dev.fixproof.api.idempotency.Once;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.verification.Verification;
import dev.fixproof.api.verification.VerificationController;
import dev.fixproof.api.verification.Verifications;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Base64;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1/findings/{id}")
@Tag(name = "Attempts")
class AttemptController {
    record Submission(
            @Schema(
                    implementation = String.class,
                    description = "A unified diff, or a list of edits",
                    example = "--- a/app.py\n+++ b/app.py\n@@ -1 +1 @@\n-old\n+new\n")
            @Nullable
            JsonNode patch,

            @Schema(description = "In place of 'patch', for one that is not UTF-8") @Nullable
            String patchBase64,

            @Schema(example = "patchbot") @Nullable String fixer,
            @Nullable Usage usage) {

        byte[] bytes() {
            if (patch != null && !patch.isNull()) {
                if (patchBase64 != null) {
                    throw Problem.invalid("Send 'patch' or 'patchBase64', not both.");
                }
                return (patch.isString() ? patch.stringValue() : patch.toString()).getBytes(UTF_8);
            }
            try {
                return Base64.getDecoder()
                        .decode(Input.required("patch", patchBase64).replaceAll("\\s", ""));
            } catch (IllegalArgumentException e) {
                throw Problem.invalid("'patchBase64' is not base64.");
            }
        }
    }

    private final Attempts attempts;
    private final Verifications verifications;

    AttemptController(Attempts attempts, Verifications verifications) {
        this.attempts = attempts;
        this.verifications = verifications;
    }

    @GetMapping("/brief")
    @Allowed(Permission.FIX)
    @Operation(summary = "Show what a fixer works from: the finding and its reported attacks")
    FixerView.Brief brief(Caller caller, @PathVariable UUID id) {
        return attempts.brief(caller, id);
    }

    @PostMapping("/patches")
    @Allowed(Permission.FIX)
    @Operation(summary = "Submit a patch, and wait up to 'wait' seconds for its outcome")
    CompletableFuture<ResponseEntity<Verification>> submit(
            Caller caller,
            Once once,
            @PathVariable UUID id,
            @RequestParam(defaultValue = "0") int wait,
            @RequestBody Submission body) {
        UUID verification = once.run(
                caller, body, UUID.class, () -> attempts.submit(caller, id, body.bytes(), body.fixer(), body.usage()));
        return verifications.await(caller, verification, wait).thenApply(VerificationController::answer);
    }

    @PostMapping("/failures")
    @ResponseStatus(HttpStatus.CREATED)
    @Allowed(Permission.FIX)
    @Operation(summary = "Report that the finding could not be fixed")
    Attempt fail(Caller caller, Once once, @PathVariable UUID id, @RequestBody Failure failure) {
        return once.run(caller, failure, Attempt.class, () -> attempts.reportFailure(caller, id, failure));
    }

    @GetMapping("/attempts")
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "List each patch and failure, oldest first")
    Page<Attempt> list(Caller caller, @PathVariable UUID id, @ParameterObject Paging paging) {
        return attempts.list(caller, id, paging);
    }
}
