package dev.fixproof.api.dashboard;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.page.Html;
import dev.fixproof.api.page.Redirect;
import dev.fixproof.api.person.PublicAddress;
import dev.fixproof.api.webhook.Delivery;
import dev.fixproof.api.webhook.Vendor;
import dev.fixproof.api.webhook.Webhook;
import dev.fixproof.api.webhook.Webhooks;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.View;

/** The webhooks to which scanner vendors post, and what each received. */
@Controller
@RequestMapping("/settings/webhooks")
class InboundPages {
    private final Webhooks webhooks;
    private final PublicAddress address;

    InboundPages(Webhooks webhooks, PublicAddress address) {
        this.webhooks = webhooks;
        this.address = address;
    }

    @GetMapping
    @Allowed(Permission.ADMINISTER)
    View list(Caller caller, Paging paging) {
        return Html.page("settings/inbound").with("page", webhooks.list(caller, paging));
    }

    @PostMapping
    @Allowed(Permission.ADMINISTER)
    View create(
            Caller caller,
            @RequestParam Vendor vendor,
            @RequestParam String project,
            @RequestParam(defaultValue = "") String name,
            @RequestParam(defaultValue = "") String branch,
            @RequestParam(defaultValue = "") String secret) {
        return withSecret(
                caller,
                webhooks.create(
                        caller,
                        new Webhooks.Request(vendor, project.strip(), filled(name), filled(branch), filled(secret))));
    }

    @GetMapping("/{id}")
    @Allowed(Permission.ADMINISTER)
    Html show(
            Caller caller,
            @PathVariable UUID id,
            @RequestParam(required = false) Delivery.@Nullable Status status,
            Paging paging) {
        Webhook webhook = webhooks.get(caller, id);
        return Html.page("settings/webhook")
                .with("webhook", webhook)
                .with("url", address.of(webhook.path()))
                .with("page", webhooks.deliveries(caller, id, status, paging));
    }

    @PostMapping("/{id}/rotate")
    @Allowed(Permission.ADMINISTER)
    View rotate(Caller caller, @PathVariable UUID id, @RequestParam(defaultValue = "") String secret) {
        return withSecret(caller, webhooks.rotate(caller, id, new Webhooks.Rotation(filled(secret), null)));
    }

    @PostMapping("/{id}/delete")
    @Allowed(Permission.ADMINISTER)
    View delete(Caller caller, @PathVariable UUID id) {
        webhooks.delete(caller, id);
        return Redirect.to("/settings/webhooks").saying("The webhook is deleted. Its findings stay.");
    }

    private View withSecret(Caller caller, Webhooks.WithSecret made) {
        return show(caller, made.webhook().id(), null, Paging.FIRST).with("secret", made.secret());
    }

    private static @Nullable String filled(String field) {
        return StringUtils.hasText(field) ? field.strip() : null;
    }
}
