package dev.fixproof.api.quota;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.UUID;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping("/api/v1")
class QuotaController {
    record Standing(@JsonUnwrapped Quota quota, long storageUsedBytes) {}

    private final Quotas quotas;

    QuotaController(Quotas quotas) {
        this.quotas = quotas;
    }

    @GetMapping("/quotas")
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "Show the tenant's caps and the storage that it uses", tags = "Tenant")
    Standing own(Caller caller) {
        return new Standing(quotas.of(caller.tenant()), quotas.storageUsed(caller.tenant()));
    }

    @GetMapping("/tenants/{id}/quotas")
    @Allowed(Permission.OPERATE)
    @Operation(summary = "Show a tenant's caps", tags = "Operator")
    Quota get(Caller operator, @PathVariable UUID id) {
        return quotas.get(operator, id);
    }

    @PutMapping("/tenants/{id}/quotas")
    @Allowed(Permission.OPERATE)
    @Operation(
            summary = "Set a tenant's caps; those left out follow the settings",
            tags = "Operator",
            requestBody =
                    @io.swagger.v3.oas.annotations.parameters.RequestBody(
                            content = @Content(schema = @Schema(implementation = Quota.class))))
    Quota set(Caller operator, @PathVariable UUID id, @RequestBody ObjectNode caps) {
        return quotas.set(operator, id, caps);
    }
}
