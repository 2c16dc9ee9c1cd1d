package dev.fixproof.api.dashboard;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.page.Html;
import dev.fixproof.api.page.Redirect;
import dev.fixproof.api.person.People;
import dev.fixproof.api.person.PublicAddress;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.token.Tokens;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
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

/** Who may do what, and who did. A new secret is shown in the answer to its form, so that it is never stored. */
@Controller
@RequestMapping("/settings")
class AccessPages {
    private static final Redirect PEOPLE = Redirect.to("/settings/people");

    private final People people;
    private final Tokens tokens;
    private final AuditLog audit;
    private final PublicAddress address;

    AccessPages(People people, Tokens tokens, AuditLog audit, PublicAddress address) {
        this.people = people;
        this.tokens = tokens;
        this.audit = audit;
        this.address = address;
    }

    @GetMapping({"", "/people"})
    @Allowed(Permission.ADMINISTER)
    Html people(Caller caller, Paging paging) {
        return Html.page("settings/people")
                .with("page", people.list(caller, paging))
                .with("signIn", address.of("/sign-in?tenant=" + caller.tenant()));
    }

    @PostMapping("/people")
    @Allowed(Permission.ADMINISTER)
    View invite(
            Caller caller,
            @RequestParam String email,
            @RequestParam Role role,
            @RequestParam(defaultValue = "") String projects) {
        People.Invitation invitation = people.invite(caller, email, new People.Access(role, names(projects)));
        return people(caller, Paging.FIRST).with("invitation", invitation);
    }

    @PostMapping("/people/{id}/invitation")
    @Allowed(Permission.ADMINISTER)
    View inviteAgain(Caller caller, @PathVariable UUID id) {
        People.Invitation invitation = people.inviteAgain(caller, id);
        return people(caller, Paging.FIRST).with("invitation", invitation);
    }

    @PostMapping("/people/{id}")
    @Allowed(Permission.ADMINISTER)
    View setAccess(
            Caller caller,
            @PathVariable UUID id,
            @RequestParam Role role,
            @RequestParam(defaultValue = "") String projects) {
        return PEOPLE.saying("The access of %s is changed."
                .formatted(people.setAccess(caller, id, new People.Access(role, names(projects)))
                        .email()));
    }

    @PostMapping("/people/{id}/remove")
    @Allowed(Permission.ADMINISTER)
    View remove(Caller caller, @PathVariable UUID id) {
        people.remove(caller, id);
        return PEOPLE.saying("They are removed, and signed out. Tokens that they issued still work.");
    }

    @GetMapping("/tokens")
    @Allowed(Permission.ADMINISTER)
    Html tokens(Caller caller, Paging paging) {
        return Html.page("settings/tokens").with("page", tokens.list(caller, paging));
    }

    @PostMapping("/tokens")
    @Allowed(Permission.ADMINISTER)
    View issue(
            Caller caller,
            @RequestParam String name,
            @RequestParam Role role,
            @RequestParam(defaultValue = "") String projects,
            @RequestParam(required = false) @Nullable Integer days) {
        Input.range("days", days, 1, 36_000);
        Tokens.Issued issued = tokens.issue(
                caller,
                new Tokens.Request(
                        name,
                        role,
                        names(projects),
                        days == null ? null : Instant.now().plus(Duration.ofDays(days))));
        return tokens(caller, Paging.FIRST).with("issued", issued);
    }

    @PostMapping("/tokens/{id}/revoke")
    @Allowed(Permission.ADMINISTER)
    View revoke(Caller caller, @PathVariable UUID id) {
        tokens.revoke(caller, id);
        return Redirect.to("/settings/tokens").saying("The token is revoked.");
    }

    @GetMapping("/audit")
    @Allowed(Permission.ADMINISTER)
    View audit(
            Caller caller,
            @RequestParam(defaultValue = "") String action,
            @RequestParam(defaultValue = "") String subject,
            Paging paging) {
        return Html.page("settings/audit").with("page", audit.list(caller, action.strip(), subject.strip(), paging));
    }

    static List<String> names(String typed) {
        return List.of(StringUtils.tokenizeToStringArray(typed, ", ;\t\r\n"));
    }
}
