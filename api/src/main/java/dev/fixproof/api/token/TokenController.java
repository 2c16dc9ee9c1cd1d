package dev.fixproof.api.token;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.idempotency.Once;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Tenant")
class TokenController {
    /** The secret is null in the answer to a repeated Idempotency-Key: it is never stored. */
    record NewToken(
            @JsonUnwrapped Tokens.Summary summary, @Nullable String token) {}

    private final Tokens tokens;

    TokenController(Tokens tokens) {
        this.tokens = tokens;
    }

    @GetMapping("/me")
    @Allowed(Permission.IDENTIFY)
    @Operation(summary = "Show the token's tenant, name, role and projects")
    Caller me(Caller caller) {
        return caller;
    }

    @PostMapping("/tokens")
    @ResponseStatus(HttpStatus.CREATED)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Issue a token, which is shown this once")
    NewToken issue(Caller caller, Once once, @RequestBody Tokens.Request request) {
        AtomicReference<@Nullable String> secret = new AtomicReference<>();
        Tokens.Summary summary = once.run(caller, request, Tokens.Summary.class, () -> {
            Tokens.Issued issued = tokens.issue(caller, request);
            secret.set(issued.token());
            return issued.summary();
        });
        return new NewToken(summary, secret.get());
    }

    @GetMapping("/tokens")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "List tokens, newest first")
    Page<Tokens.Summary> list(Caller caller, @ParameterObject Paging paging) {
        return tokens.list(caller, paging);
    }

    @DeleteMapping("/tokens/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Revoke a token")
    void revoke(Caller caller, @PathVariable UUID id) {
        tokens.revoke(caller, id);
    }
}
