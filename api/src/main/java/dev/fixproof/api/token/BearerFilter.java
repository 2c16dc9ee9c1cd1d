package dev.fixproof.api.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.problem.Misconfiguration;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Optional;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Turns a bearer token into the request's principal. An unknown token leaves the request anonymous. */
final class BearerFilter extends OncePerRequestFilter {
    static final String READ_METRICS = "read-metrics";

    private static final String SCHEME = "Bearer ";
    private static final int SHORTEST_TOKEN = 16;

    /** Neither token has a default: while one is unset, nobody holds it. */
    @ConfigurationProperties("fixproof")
    record Settings(
            @DefaultValue("") String operatorToken,
            @DefaultValue("") String metricsToken) {}

    private final Tokens tokens;
    private final String operatorToken;
    private final String metricsToken;
    private final HandlerExceptionResolver problems;

    BearerFilter(Tokens tokens, Settings settings, HandlerExceptionResolver problems) {
        this.tokens = tokens;
        this.operatorToken =
                hardToGuess("FIXPROOF_OPERATOR_TOKEN", settings.operatorToken().strip());
        this.metricsToken =
                hardToGuess("FIXPROOF_METRICS_TOKEN", settings.metricsToken().strip());
        this.problems = problems;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (header != null && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            try {
                authenticate(header.substring(SCHEME.length()).strip())
                        .ifPresent(known -> SecurityContextHolder.setContext(new SecurityContextImpl(known)));
            } catch (RuntimeException e) {
                problems.resolveException(request, response, null, e);
                return;
            }
        }
        chain.doFilter(request, response);
    }

    private Optional<Authentication> authenticate(String token) {
        if (matches(token, operatorToken)) {
            return Optional.of(principal(Caller.OPERATOR, READ_METRICS));
        }
        if (matches(token, metricsToken)) {
            return Optional.of(principal("metrics", READ_METRICS));
        }
        return tokens.authenticate(token).map(BearerFilter::principal);
    }

    private static Authentication principal(Object who, String... authorities) {
        return UsernamePasswordAuthenticationToken.authenticated(
                who, null, AuthorityUtils.createAuthorityList(authorities));
    }

    private static boolean matches(String sent, String configured) {
        return !configured.isEmpty() && MessageDigest.isEqual(sent.getBytes(UTF_8), configured.getBytes(UTF_8));
    }

    private static String hardToGuess(String setting, String token) {
        if (!token.isEmpty() && token.length() < SHORTEST_TOKEN) {
            throw new Misconfiguration(
                    setting + " is shorter than 16 characters.", "Make one with 'openssl rand -hex 32'.");
        }
        return token;
    }
}
