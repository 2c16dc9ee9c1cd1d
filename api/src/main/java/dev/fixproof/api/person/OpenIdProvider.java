package dev.fixproof.api.person;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.UserInfoResponse;
import com.nimbusds.openid.connect.sdk.claims.ClaimsSet;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Speaks the authorization code flow, with PKCE. State, nonce and verifier all follow from one ticket that the browser
 * keeps, so the way back may lead to any replica.
 */
@Component
class OpenIdProvider {
    private static final Logger log = LoggerFactory.getLogger(OpenIdProvider.class);
    private static final int TIMEOUT_MILLIS = 10_000;

    /** Whom the provider vouches for. */
    record Identity(String id, @Nullable String verifiedEmail) {}

    private record Discovery(OIDCProviderMetadata metadata, IDTokenValidator validator) {}

    private final OpenIdSettings settings;
    private final PublicAddress address;

    /** Read when first needed: a provider that is down must not keep the service from starting. */
    private final LoadingCache<String, Discovery> discoveries =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofHours(1)).build(this::discover);

    OpenIdProvider(OpenIdSettings settings, PublicAddress address) {
        this.settings = settings;
        this.address = address;
    }

    URI authorization(Ticket flow) {
        return new AuthenticationRequest.Builder(
                        ResponseType.CODE, new Scope("openid", "email"), new ClientID(settings.clientId()), callback())
                .endpointURI(discoveries.get(settings.issuer()).metadata().getAuthorizationEndpointURI())
                .state(new State(flow.derive("state")))
                .nonce(nonce(flow))
                .codeChallenge(verifier(flow), CodeChallengeMethod.S256)
                .build()
                .toURI();
    }

    Identity redeem(Ticket flow, String code) {
        Discovery provider = discoveries.get(settings.issuer());
        try {
            AuthorizationCodeGrant grant =
                    new AuthorizationCodeGrant(new AuthorizationCode(code), callback(), verifier(flow));
            TokenResponse answer = OIDCTokenResponseParser.parse(send(new TokenRequest.Builder(
                            provider.metadata().getTokenEndpointURI(), credentials(provider.metadata()), grant)
                    .build()
                    .toHTTPRequest()));
            if (!(answer instanceof OIDCTokenResponse granted)) {
                throw refused(answer.toErrorResponse().getErrorObject().getCode());
            }
            OIDCTokens tokens = granted.getOIDCTokens();
            if (tokens.getIDToken() == null) {
                throw refused("no ID token");
            }
            IDTokenClaimsSet claims = provider.validator().validate(tokens.getIDToken(), nonce(flow));
            ClaimsSet profile =
                    claims.getClaim("email") == null ? userInfo(provider.metadata(), tokens, claims) : claims;
            boolean verified = Boolean.TRUE.equals(profile.getBooleanClaim("email_verified"));
            return new Identity(
                    claims.getIssuer() + " " + claims.getSubject(), verified ? profile.getStringClaim("email") : null);
        } catch (BadJOSEException | ParseException e) {
            throw refused(e.getMessage());
        } catch (IOException | JOSEException e) {
            throw unreachable(e);
        }
    }

    /** In this flow a provider may keep the address out of the ID token. */
    private static ClaimsSet userInfo(OIDCProviderMetadata provider, OIDCTokens tokens, IDTokenClaimsSet claims)
            throws IOException, ParseException {
        if (provider.getUserInfoEndpointURI() == null) {
            return claims;
        }
        UserInfoResponse answer = UserInfoResponse.parse(
                send(new UserInfoRequest(provider.getUserInfoEndpointURI(), tokens.getAccessToken()).toHTTPRequest()));
        ClaimsSet profile =
                answer.indicatesSuccess() ? answer.toSuccessResponse().getUserInfo() : null;
        return profile != null && claims.getSubject().getValue().equals(profile.getStringClaim("sub"))
                ? profile
                : claims;
    }

    private Discovery discover(String issuer) {
        try {
            OIDCProviderMetadata metadata =
                    OIDCProviderMetadata.resolve(new Issuer(issuer), TIMEOUT_MILLIS, TIMEOUT_MILLIS);
            var keys = JWKSourceBuilder.create(
                            metadata.getJWKSetURI().toURL(),
                            new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, 1 << 20))
                    .build();
            return new Discovery(
                    metadata,
                    new IDTokenValidator(
                            metadata.getIssuer(),
                            new ClientID(settings.clientId()),
                            new JWSVerificationKeySelector<>(JWSAlgorithm.Family.SIGNATURE, keys),
                            null));
        } catch (GeneralException | IOException e) {
            throw unreachable(e);
        }
    }

    private ClientAuthentication credentials(OIDCProviderMetadata provider) {
        List<ClientAuthenticationMethod> methods = provider.getTokenEndpointAuthMethods();
        ClientID client = new ClientID(settings.clientId());
        Secret secret = new Secret(settings.clientSecret());
        return methods == null || methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC)
                ? new ClientSecretBasic(client, secret)
                : new ClientSecretPost(client, secret);
    }

    private URI callback() {
        return URI.create(address.of("/sign-in/openid/callback"));
    }

    private static Nonce nonce(Ticket flow) {
        return new Nonce(flow.derive("nonce"));
    }

    private static CodeVerifier verifier(Ticket flow) {
        return new CodeVerifier(flow.derive("verifier"));
    }

    private static HTTPResponse send(HTTPRequest request) throws IOException {
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setFollowRedirects(false);
        return request.send();
    }

    private static Problem refused(@Nullable String why) {
        log.warn("The OpenID provider's answer was refused: {}", why);
        return new Problem(
                ProblemType.FORBIDDEN,
                "The identity provider did not vouch for you. Try again; the cause is in the service's log.");
    }

    private static Problem unreachable(Exception cause) {
        log.warn("The OpenID provider could not be used: {}", cause.toString());
        return new Problem(
                ProblemType.UNAVAILABLE,
                "The identity provider did not answer as it should. Try again; the cause is in the service's log.");
    }
}
