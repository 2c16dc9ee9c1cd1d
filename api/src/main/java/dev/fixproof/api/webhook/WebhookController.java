package dev.fixproof.api.webhook;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Open;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.idempotency.Once;
import dev.fixproof.api.webhook.Webhooks.WithSecret;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Webhooks")
class WebhookController {
    private final Webhooks webhooks;
    private final Receiver receiver;

    WebhookController(Webhooks webhooks, Receiver receiver) {
        this.webhooks = webhooks;
        this.receiver = receiver;
    }

    @PostMapping("/webhooks")
    @ResponseStatus(HttpStatus.CREATED)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Make a webhook for a vendor, whose secret is shown this once")
    WithSecret create(Caller caller, Once once, @RequestBody Webhooks.Request request) {
        return secretShownOnce(caller, once, request, () -> webhooks.create(caller, request));
    }

    @GetMapping("/webhooks")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "List webhooks, newest first")
    Page<Webhook> list(Caller caller, @ParameterObject Paging paging) {
        return webhooks.list(caller, paging);
    }

    @GetMapping("/webhooks/{id}")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Show a webhook")
    Webhook get(Caller caller, @PathVariable UUID id) {
        return webhooks.get(caller, id);
    }

    @PostMapping("/webhooks/{id}/rotate")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Replace a webhook's secret")
    WithSecret rotate(
            Caller caller,
            Once once,
            @PathVariable UUID id,
            @RequestBody(required = false) Webhooks.@Nullable Rotation body) {
        Webhooks.Rotation rotation = requireNonNullElse(body, new Webhooks.Rotation(null, null));
        return secretShownOnce(caller, once, rotation, () -> webhooks.rotate(caller, id, rotation));
    }

    @DeleteMapping("/webhooks/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Delete a webhook and its log. Its findings stay")
    void delete(Caller caller, @PathVariable UUID id) {
        webhooks.delete(caller, id);
    }

    @GetMapping("/webhooks/{id}/deliveries")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "List what a webhook received, and why anything was refused, newest first")
    Page<Delivery> deliveries(
            Caller caller,
            @PathVariable UUID id,
            @RequestParam(required = false) Delivery.@Nullable Status status,
            @ParameterObject Paging paging) {
        return webhooks.deliveries(caller, id, status, paging);
    }

    @PostMapping("/hooks/{tenant}/{id}")
    @Open("The vendor's signature is checked before the body is acted on.")
    @SecurityRequirements
    @Operation(summary = "Where a vendor posts, signed with the webhook's secret")
    Delivery receive(@PathVariable UUID tenant, @PathVariable UUID id, HttpServletRequest request) throws IOException {
        return receiver.receive(tenant, id, request);
    }

    /** The answer to a repeated Idempotency-Key has no secret, since what is stored for it is not encrypted. */
    private WithSecret secretShownOnce(Caller caller, Once once, Object request, Supplier<WithSecret> work) {
        AtomicReference<@Nullable WithSecret> fresh = new AtomicReference<>();
        UUID id = once.run(caller, request, UUID.class, () -> {
            WithSecret made = work.get();
            fresh.set(made);
            return made.webhook().id();
        });
        WithSecret made = fresh.get();
        return made != null ? made : new WithSecret(webhooks.get(caller, id), null);
    }
}
