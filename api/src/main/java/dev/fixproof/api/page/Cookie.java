package dev.fixproof.api.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.codec.binary.Base64;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.web.util.WebUtils;

/** One of our cookies. No script can read it, and no other site's form can send it. */
record Cookie(String name, Duration life) {
    /** A request attribute: the browser speaks HTTPS, though a proxy may not. */
    static final String BEHIND_HTTPS = Cookie.class.getName();

    Optional<String> read(HttpServletRequest request) {
        return Optional.ofNullable(WebUtils.getCookie(request, name))
                .map(cookie -> new String(Base64.decodeBase64(cookie.getValue()), UTF_8));
    }

    /** Reads it for the last time. */
    Optional<String> take(HttpServletRequest request, HttpServletResponse response) {
        Optional<String> value = read(request);
        if (value.isPresent()) {
            new Cookie(name, Duration.ZERO).set(request, response, "");
        }
        return value;
    }

    void set(HttpServletRequest request, HttpServletResponse response, String value) {
        ResponseCookie cookie = ResponseCookie.from(name, Base64.encodeBase64URLSafeString(value.getBytes(UTF_8)))
                .path("/")
                .maxAge(life)
                .httpOnly(true)
                .sameSite("Lax")
                .secure(request.isSecure() || Boolean.TRUE.equals(request.getAttribute(BEHIND_HTTPS)))
                .build();
        response.addHeader(HttpHeaders.SET_COOKIE, cookie.toString());
    }
}
