package dev.fixproof.api.page;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Open;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.person.Sessions;
import dev.fixproof.api.person.SignIn;
import dev.fixproof.api.person.SingleSignOn;
import dev.fixproof.api.person.Ticket;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.View;

/** The ways in and out, and one's own password. */
@Controller
class SignInPages {
    private static final Cookie LAST_TENANT = new Cookie("fixproof_tenant", Duration.ofDays(365));
    private static final Cookie OPEN_ID = new Cookie("fixproof_openid", Duration.ofMinutes(15));
    private static final Cookie RETURN_TO = new Cookie("fixproof_next", OPEN_ID.life());

    /** Browsers read a second slash, a backslash or a control code as the start of another host. */
    private static final Pattern OUR_PATH = Pattern.compile("/(?!/)[\\p{Graph}&&[^\\\\]]{0,2000}");

    private final SignIn signIn;
    private final SingleSignOn singleSignOn;
    private final Sessions sessions;

    SignInPages(SignIn signIn, SingleSignOn singleSignOn, Sessions sessions) {
        this.signIn = signIn;
        this.singleSignOn = singleSignOn;
        this.sessions = sessions;
    }

    @GetMapping("/sign-in")
    @Open("It shows an empty form.")
    View form(@RequestParam(required = false) @Nullable String tenant, HttpServletRequest request) {
        return Html.page("signin/form")
                .with(
                        "tenant",
                        tenant != null ? tenant : LAST_TENANT.read(request).orElse(""))
                .with("provider", singleSignOn.providerName().orElse(null));
    }

    @PostMapping("/sign-in")
    @Open("The password is the credential, and tries are throttled.")
    View withPassword(
            @RequestParam String tenant,
            @RequestParam String email,
            @RequestParam String password,
            @RequestParam(defaultValue = "/") String next,
            HttpServletRequest request,
            HttpServletResponse response) {
        return enter(signIn.withPassword(tenant, email, password, request.getRemoteAddr()), next, request, response);
    }

    /** Another site must not sign its visitors in to an account of its own, so a link that it holds asks first. */
    @GetMapping("/sign-in/link/{link}")
    @Open("The link is the credential, and works once.")
    View openLink(@PathVariable String link, HttpServletRequest request, HttpServletResponse response) {
        String site = request.getHeader("Sec-Fetch-Site");
        boolean openedByHand = site == null ? request.getHeader("Referer") == null : site.equals("none");
        return openedByHand && request.getMethod().equals("GET")
                ? useLink(link, request, response)
                : Html.page("signin/link");
    }

    @PostMapping("/sign-in/link/{link}")
    @Open("The link is the credential, and works once.")
    View useLink(@PathVariable String link, HttpServletRequest request, HttpServletResponse response) {
        return enter(sessions.beginByLink(link), "/", request, response);
    }

    /** Answers with a page that moves on, since the content security policy lets no form lead to another site. */
    @PostMapping("/sign-in/openid")
    @Open("It only sends the browser to the identity provider.")
    View toProvider(
            @RequestParam(defaultValue = "") String tenant,
            @RequestParam(defaultValue = "") String invitation,
            @RequestParam(defaultValue = "/") String next,
            HttpServletRequest request,
            HttpServletResponse response) {
        SingleSignOn.Departure departure =
                invitation.isEmpty() ? singleSignOn.toSignIn(tenant) : singleSignOn.toAccept(invitation);
        OPEN_ID.set(request, response, departure.keepsake());
        RETURN_TO.set(request, response, ours(next));
        response.setHeader("Refresh", "0; url=" + departure.provider());
        return Html.page("signin/departure").with("url", departure.provider().toString());
    }

    @GetMapping("/sign-in/openid/callback")
    @Open("The provider's signed answer is the credential.")
    View fromProvider(
            @RequestParam(defaultValue = "") String state,
            @RequestParam(required = false) @Nullable String code,
            HttpServletRequest request,
            HttpServletResponse response) {
        Ticket session =
                singleSignOn.arrive(OPEN_ID.take(request, response).orElse(""), state, code, request.getRemoteAddr());
        return enter(session, RETURN_TO.take(request, response).orElse("/"), request, response);
    }

    @GetMapping("/invitations/{invitation}")
    @Open("The link is the credential.")
    View invitation(@PathVariable String invitation) {
        return Html.page("signin/invitation")
                .with("invited", signIn.invited(invitation))
                .with("invitation", invitation)
                .with("provider", singleSignOn.providerName().orElse(null));
    }

    @PostMapping("/invitations/{invitation}")
    @Open("The link is the credential, and works once.")
    View accept(
            @PathVariable String invitation,
            @RequestParam String password,
            HttpServletRequest request,
            HttpServletResponse response) {
        return enter(signIn.acceptWithPassword(invitation, password), "/", request, response);
    }

    @PostMapping("/sign-out")
    @Open("It ends only the session whose cookie is sent.")
    View signOut(HttpServletRequest request, HttpServletResponse response) {
        SessionFilter.SESSION.take(request, response).flatMap(Ticket::parse).ifPresent(sessions::end);
        return Redirect.to("/sign-in").saying("You are signed out.");
    }

    @GetMapping("/account")
    @Allowed(Permission.IDENTIFY)
    View account() {
        return Html.page("signin/account");
    }

    @PostMapping("/account/password")
    @Allowed(Permission.IDENTIFY)
    View changePassword(
            Caller caller,
            @RequestParam String current,
            @RequestParam String password,
            HttpServletRequest request,
            HttpServletResponse response) {
        return enter(signIn.changePassword(caller, current, password), "/account", request, response)
                .saying("Your password is changed, and your other sessions have ended.");
    }

    private Redirect enter(Ticket session, String next, HttpServletRequest request, HttpServletResponse response) {
        SessionFilter.ticket(request).ifPresent(sessions::end);
        SessionFilter.SESSION.set(request, response, session.text());
        LAST_TENANT.set(request, response, signIn.handleOf(session.tenant()));
        return Redirect.to(ours(next));
    }

    private static String ours(String path) {
        return OUR_PATH.matcher(path).matches() ? path : "/";
    }
}
