package dev.fixproof.api.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Takes a body for JSON when its label is missing, or is what curl, urllib and fetch send unasked. Routes that stream
 * a body never read the label. The API takes no cookie, so another site's form gains nothing by this.
 */
@Component
class CarelessLabels extends OncePerRequestFilter {
    private static final Pattern UNASKED =
            Pattern.compile("(?i)(application/x-www-form-urlencoded|application/octet-stream|text/plain|)\\s*(;.*)?");

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        String label = request.getContentType();
        return !request.getRequestURI().startsWith("/api/v1/")
                || !List.of("POST", "PUT").contains(request.getMethod())
                || (label != null && !UNASKED.matcher(label).matches());
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        // Once the stream is claimed, reading a query parameter no longer swallows the body as a form.
        request.getInputStream();
        chain.doFilter(new AsJson(request), response);
    }

    private static final class AsJson extends HttpServletRequestWrapper {
        AsJson(HttpServletRequest request) {
            super(request);
        }

        @Override
        public String getContentType() {
            return MediaType.APPLICATION_JSON_VALUE;
        }

        @Override
        public @Nullable String getHeader(String name) {
            return HttpHeaders.CONTENT_TYPE.equalsIgnoreCase(name) ? getContentType() : super.getHeader(name);
        }

        @Override
        public Enumeration<String> getHeaders(String name) {
            return HttpHeaders.CONTENT_TYPE.equalsIgnoreCase(name)
                    ? Collections.enumeration(List.of(getContentType()))
                    : super.getHeaders(name);
        }
    }
}
