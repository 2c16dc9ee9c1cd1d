package dev.fixproof.api.attestation;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.idempotency.Once;
import dev.fixproof.core.attestation.Envelope;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Attestations")
class AttestationController {
    private static final MediaType PEM = MediaType.parseMediaType("application/x-pem-file");

    private final Attestations attestations;
    private final SigningKeys keys;

    AttestationController(Attestations attestations, SigningKeys keys) {
        this.attestations = attestations;
        this.keys = keys;
    }

    @GetMapping("/verifications/{id}/attestation")
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "Show a verification's in-toto statement, in a signed DSSE envelope")
    Envelope attestation(Caller caller, @PathVariable UUID id) {
        return attestations.envelope(caller, id);
    }

    @GetMapping("/verifications/{id}/bundle")
    @Allowed(Permission.READ_KITS)
    @Operation(summary = "Download all that 'fixproof replay' needs, the kit included, as a tar.gz")
    void bundle(Caller caller, @PathVariable UUID id, HttpServletResponse response) throws IOException {
        Trees.send(attestations.bundle(caller, id).files(), "bundle", response);
    }

    @GetMapping("/attestation-key")
    @Allowed(Permission.IDENTIFY)
    @Operation(summary = "Show the public key that signs now, or an older one by its id, as PEM")
    ResponseEntity<String> key(Caller caller, @RequestParam(required = false) @Nullable String id) {
        return ResponseEntity.ok().contentType(PEM).body(keys.get(caller, id).pem());
    }

    @GetMapping("/attestation-keys")
    @Allowed(Permission.IDENTIFY)
    @Operation(summary = "List every public key, newest first")
    Page<SigningKeys.Key> list(Caller caller, @ParameterObject Paging paging) {
        return keys.list(caller, paging);
    }

    @PostMapping("/attestation-keys")
    @ResponseStatus(HttpStatus.CREATED)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Make a new key, which signs from now on")
    SigningKeys.Key rotate(Caller caller, Once once) {
        return once.run(caller, "rotate", SigningKeys.Key.class, () -> keys.rotate(caller));
    }
}
