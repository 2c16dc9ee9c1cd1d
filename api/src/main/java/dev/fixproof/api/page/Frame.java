package dev.fixproof.api.page;

import static java.util.Objects.requireNonNull;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.person.Sessions.Session;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.csrf.CsrfToken;

/**
 * What every template is given: who is looking, and at what address.
 *
 * @param query the address's parameters that have a value
 * @param notice what the last form did
 */
public record Frame(
        @Nullable Session session,
        String csrf,
        String path,
        Map<String, String> query,
        @Nullable String notice) {

    static Frame of(HttpServletRequest request, HttpServletResponse response, @Nullable String notice) {
        Map<String, String> query = new LinkedHashMap<>();
        // An error page may be the answer to parameters that can't be read.
        if (request.getMethod().equals("GET") && response.getStatus() < 400) {
            request.getParameterMap().forEach((name, values) -> query.put(name, values[0]));
            query.values().removeIf(String::isBlank);
        }
        return new Frame(
                (Session) request.getAttribute(Session.class.getName()),
                request.getAttribute(CsrfToken.class.getName()) instanceof CsrfToken token ? token.getToken() : "",
                request.getRequestURI(),
                query,
                notice);
    }

    /** For pages that only the signed-in reach. */
    public Session signedIn() {
        return requireNonNull(session);
    }

    public Caller caller() {
        return signedIn().caller();
    }

    /** Decides what to offer. What is allowed is decided by the feature that is asked. */
    public boolean may(Permission permission) {
        return session != null && session.caller().may(permission);
    }

    /** For the links of a page that may have been sent in answer to a form, at the form's address. */
    public Frame at(String ownPath) {
        return new Frame(session, csrf, ownPath, query, notice);
    }

    public String parameter(String name) {
        return query.getOrDefault(name, "");
    }

    /** This address with one parameter changed or, if null, dropped. Any other change leads back to the first page. */
    public String with(String name, @Nullable String value) {
        Map<String, String> changed = new LinkedHashMap<>(query);
        changed.remove("cursor");
        changed.compute(name, (key, old) -> value);
        return changed.isEmpty()
                ? path
                : changed.entrySet().stream()
                        .map(entry -> Show.inUrl(entry.getKey()) + "=" + Show.inUrl(entry.getValue()))
                        .collect(Collectors.joining("&", path + "?", ""));
    }
}
