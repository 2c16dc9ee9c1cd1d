package dev.fixproof.api.person;

import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.secret.Secrets;
import java.net.URI;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Signs people in through OpenID Connect. The provider says who someone is; only an admin lets them into a tenant. */
@Service
public class SingleSignOn {
    private static final String JOINER = ".";

    /**
     * Where to send the browser.
     *
     * @param keepsake what it must bring back, and show to nobody
     */
    public record Departure(URI provider, String keepsake) {}

    private final OpenIdSettings settings;
    private final OpenIdProvider provider;
    private final SignIn signIn;
    private final Secrets secrets;
    private final Throttle throttle;

    SingleSignOn(OpenIdSettings settings, OpenIdProvider provider, SignIn signIn, Secrets secrets, Throttle throttle) {
        this.settings = settings;
        this.provider = provider;
        this.signIn = signIn;
        this.secrets = secrets;
        this.throttle = throttle;
    }

    /** Empty if the operator has configured none. */
    public Optional<String> providerName() {
        return settings.issuer().isBlank() ? Optional.empty() : Optional.of(settings.name());
    }

    /** An unknown tenant is refused only on the way back, as one in which nobody has that account. */
    public Departure toSignIn(String tenantNameOrId) {
        return depart(signIn.tenant(tenantNameOrId).orElseGet(UUID::randomUUID), "");
    }

    public Departure toAccept(String invitation) {
        signIn.invited(invitation);
        return depart(Ticket.parse(invitation).orElseThrow().tenant(), invitation);
    }

    /** Takes what the provider sent the browser back with, and gives the ticket of a session. */
    public Ticket arrive(String keepsake, String state, @Nullable String code, String client) {
        requireProvider();
        throttle.countClient(client);
        String[] kept = keepsake.split("\\" + JOINER, 2);
        Ticket flow = Ticket.parse(kept[0])
                .filter(ticket -> kept.length == 2 && ticket.derive("state").equals(state))
                .orElseThrow(() -> new Problem(
                        ProblemType.FORBIDDEN, "This sign-in began in another browser, or too long ago. Start again."));
        if (code == null || code.isBlank()) {
            throw new Problem(ProblemType.FORBIDDEN, "The identity provider did not sign you in. Start again.");
        }
        OpenIdProvider.Identity identity = provider.redeem(flow, code);
        return Ticket.parse(kept[1])
                .map(invitation -> signIn.accept(invitation, null, identity.id()))
                .orElseGet(() -> signIn.withOpenId(flow.tenant(), identity.id(), identity.verifiedEmail()));
    }

    private Departure depart(UUID tenant, String invitation) {
        requireProvider();
        Ticket flow = Ticket.issue(tenant, secrets);
        return new Departure(provider.authorization(flow), flow.text() + JOINER + invitation);
    }

    private void requireProvider() {
        if (providerName().isEmpty()) {
            throw new Problem(ProblemType.NOT_FOUND, "Single sign-on is not set up here.");
        }
    }
}
