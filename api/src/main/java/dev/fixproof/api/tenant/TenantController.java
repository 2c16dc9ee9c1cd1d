package dev.fixproof.api.tenant;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.idempotency.Once;
import dev.fixproof.api.problem.Input;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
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
@RequestMapping("/api/v1/tenants")
@Tag(name = "Operator")
class TenantController {
    record Request(@Schema(example = "acme") String name) {
        Request {
            name = Input.text("name", name, 100);
        }
    }

    /** The token is null in the answer to a repeated Idempotency-Key: it is never stored. */
    record NewTenant(UUID id, String name, @Nullable String token) {}

    private final Tenants tenants;

    TenantController(Tenants tenants) {
        this.tenants = tenants;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    @Allowed(Permission.OPERATE)
    @Operation(summary = "Create a tenant and its first admin token")
    NewTenant create(Caller operator, Once once, @RequestBody Request request) {
        // Keys are kept within a tenant, so a repeat must lead to the same one.
        UUID id = once.key()
                .map(key -> UUID.nameUUIDFromBytes(key.getBytes(UTF_8)))
                .orElseGet(UUID::randomUUID);
        AtomicReference<@Nullable String> token = new AtomicReference<>();
        once.run(Caller.service(id, operator.name(), operator.role()), request, UUID.class, () -> {
            token.set(tenants.create(operator, id, request.name()));
            return id;
        });
        return new NewTenant(id, request.name(), token.get());
    }

    @GetMapping
    @Allowed(Permission.OPERATE)
    @Operation(summary = "List tenants")
    Page<Tenants.Summary> list(Caller operator, @ParameterObject Paging paging) {
        return tenants.list(operator, paging);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Allowed(Permission.OPERATE)
    @Operation(summary = "Delete a tenant and everything that it stored")
    void delete(Caller operator, @PathVariable UUID id) {
        tenants.delete(operator, id);
    }
}
