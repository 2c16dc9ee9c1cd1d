package dev.fixproof.api.dashboard;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.event.Delivery;
import dev.fixproof.api.event.Subscriptions;
import dev.fixproof.api.page.Html;
import dev.fixproof.api.page.Redirect;
import dev.fixproof.api.problem.Problem;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.View;

/** The addresses that are told of events, and what each was sent. */
@Controller
@RequestMapping("/settings/subscriptions")
class OutboundPages {
    private final Subscriptions subscriptions;

    OutboundPages(Subscriptions subscriptions) {
        this.subscriptions = subscriptions;
    }

    @GetMapping
    @Allowed(Permission.ADMINISTER)
    View list(Caller caller, Paging paging) {
        return Html.page("settings/outbound").with("page", subscriptions.list(caller, paging));
    }

    @PostMapping
    @Allowed(Permission.ADMINISTER)
    View create(
            Caller caller,
            @RequestParam String url,
            @RequestParam(defaultValue = "") List<String> events,
            @RequestParam(defaultValue = "") String projects) {
        // To the API no event means all of them, which is not what clearing every box means.
        if (events.isEmpty()) {
            throw Problem.invalid("Choose at least one event.");
        }
        return withSecret(
                caller,
                subscriptions.create(
                        caller, new Subscriptions.NewSubscription(url.strip(), events, AccessPages.names(projects))));
    }

    @GetMapping("/{id}")
    @Allowed(Permission.ADMINISTER)
    Html show(
            Caller caller,
            @PathVariable UUID id,
            @RequestParam(required = false) Delivery.@Nullable Status status,
            Paging paging) {
        return Html.page("settings/subscription")
                .with("subscription", subscriptions.get(caller, id))
                .with("page", subscriptions.deliveries(caller, id, status, paging));
    }

    @PostMapping("/{id}/ping")
    @Allowed(Permission.ADMINISTER)
    View ping(Caller caller, @PathVariable UUID id) {
        subscriptions.ping(caller, id);
        return pageOf(id).saying("A test event is on its way.");
    }

    @PostMapping("/{id}/redeliver")
    @Allowed(Permission.ADMINISTER)
    View redeliver(Caller caller, @PathVariable UUID id, @RequestParam UUID delivery) {
        subscriptions.redeliver(caller, id, delivery);
        return pageOf(id).saying("The event is on its way again.");
    }

    @PostMapping("/{id}/enabled")
    @Allowed(Permission.ADMINISTER)
    View setEnabled(Caller caller, @PathVariable UUID id, @RequestParam boolean enabled) {
        subscriptions.setEnabled(caller, id, enabled);
        return pageOf(id);
    }

    @PostMapping("/{id}/rotate")
    @Allowed(Permission.ADMINISTER)
    View rotate(Caller caller, @PathVariable UUID id) {
        return withSecret(caller, subscriptions.rotate(caller, id));
    }

    @PostMapping("/{id}/delete")
    @Allowed(Permission.ADMINISTER)
    View delete(Caller caller, @PathVariable UUID id) {
        subscriptions.delete(caller, id);
        return Redirect.to("/settings/subscriptions").saying("The webhook is deleted.");
    }

    private View withSecret(Caller caller, Subscriptions.WithSecret made) {
        return show(caller, made.subscription().id(), null, Paging.FIRST).with("secret", made.secret());
    }

    private static Redirect pageOf(UUID subscription) {
        return Redirect.to("/settings/subscriptions/" + subscription);
    }
}
