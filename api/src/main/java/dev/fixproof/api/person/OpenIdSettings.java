package dev.fixproof.api.person;

import dev.fixproof.api.problem.Misconfiguration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The operator's OpenID provider.
 *
 * @param issuer empty if there is none
 * @param name what the button calls it
 */
@ConfigurationProperties("fixproof.oidc")
record OpenIdSettings(
        @DefaultValue("") String issuer,
        @DefaultValue("") String clientId,
        @DefaultValue("") String clientSecret,
        @DefaultValue("single sign-on") String name) {

    OpenIdSettings {
        if (issuer.isBlank() != clientId.isBlank() || issuer.isBlank() != clientSecret.isBlank()) {
            throw new Misconfiguration(
                    "OpenID Connect is only partly configured.",
                    "Set all or none of FIXPROOF_OIDC_ISSUER, FIXPROOF_OIDC_CLIENT_ID and FIXPROOF_OIDC_CLIENT_SECRET.");
        }
        if (!issuer.isBlank() && !issuer.matches("https://\\S+|http://(localhost|127\\.0\\.0\\.1)(:\\d+)?(/\\S*)?")) {
            throw new Misconfiguration(
                    "FIXPROOF_OIDC_ISSUER is not an https address.",
                    "Copy the 'issuer' of the provider's discovery document.");
        }
    }
}
