package dev.fixproof.api.page;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.CsrfTokenRepository;
import org.springframework.security.web.csrf.DefaultCsrfToken;

/**
 * CSRF tokens that no replica has to remember. A session's follows from its secret, so a neighbouring site that can
 * plant cookies still can't know it. Only the sign-in forms rest on a cookie of their own.
 */
final class FormTokens implements CsrfTokenRepository {
    private static final Cookie BEFORE_SIGN_IN = new Cookie("fixproof_form", Duration.ofDays(1));

    @Override
    public @Nullable CsrfToken loadToken(HttpServletRequest request) {
        return SessionFilter.ticket(request)
                .map(ticket -> ticket.derive("csrf"))
                .or(() -> BEFORE_SIGN_IN.read(request).filter(value -> !value.isBlank()))
                .map(FormTokens::token)
                .orElse(null);
    }

    @Override
    public CsrfToken generateToken(HttpServletRequest request) {
        return token(UUID.randomUUID().toString());
    }

    @Override
    public void saveToken(@Nullable CsrfToken token, HttpServletRequest request, HttpServletResponse response) {
        if (token != null) {
            BEFORE_SIGN_IN.set(request, response, token.getToken());
        }
    }

    private static CsrfToken token(String value) {
        return new DefaultCsrfToken("X-CSRF-TOKEN", "_csrf", value);
    }
}
