package dev.fixproof.api.event;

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
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/subscriptions")
@Tag(name = "Events")
class SubscriptionController {
    record Switch(@Schema(example = "false") @Nullable Boolean enabled) {}

    private final Subscriptions subscriptions;

    SubscriptionController(Subscriptions subscriptions) {
        this.subscriptions = subscriptions;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Send events to an address. The answer holds the signing secret, this once")
    Subscriptions.WithSecret create(Caller caller, @RequestBody Subscriptions.NewSubscription subscription) {
        return subscriptions.create(caller, subscription);
    }

    @GetMapping
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "List subscriptions")
    Page<Subscription> list(Caller caller, @ParameterObject Paging paging) {
        return subscriptions.list(caller, paging);
    }

    @GetMapping("/{id}")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Show a subscription")
    Subscription get(Caller caller, @PathVariable UUID id) {
        return subscriptions.get(caller, id);
    }

    @PutMapping("/{id}/enabled")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Pause a subscription, or enable it again")
    Subscription setEnabled(Caller caller, @PathVariable UUID id, @RequestBody Switch body) {
        return subscriptions.setEnabled(caller, id, Input.required("enabled", body.enabled()));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Delete a subscription and its log")
    void delete(Caller caller, @PathVariable UUID id) {
        subscriptions.delete(caller, id);
    }

    @PostMapping("/{id}/rotate")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Make a new signing secret. The old one signs too, for a day")
    Subscriptions.WithSecret rotate(Caller caller, @PathVariable UUID id) {
        return subscriptions.rotate(caller, id);
    }

    @PostMapping("/{id}/ping")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Send a test event")
    Delivery ping(Caller caller, Once once, @PathVariable UUID id) {
        return once.run(caller, id, Delivery.class, () -> subscriptions.ping(caller, id));
    }

    @GetMapping("/{id}/deliveries")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "List deliveries, newest first")
    Page<Delivery> deliveries(
            Caller caller,
            @PathVariable UUID id,
            @RequestParam(required = false) Delivery.@Nullable Status status,
            @ParameterObject Paging paging) {
        return subscriptions.deliveries(caller, id, status, paging);
    }

    @PostMapping("/{id}/deliveries/{deliveryId}/redeliver")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Send a delivery again")
    Delivery redeliver(Caller caller, @PathVariable UUID id, @PathVariable UUID deliveryId) {
        return subscriptions.redeliver(caller, id, deliveryId);
    }
}
