package dev.fixproof.api.page;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.servlet.View;

/**
 * Sends the browser to another of our pages.
 *
 * @param notice one sentence for that page to show
 */
public record Redirect(String path, @Nullable String notice) implements View {
    private static final Cookie NOTICE = new Cookie("fixproof_notice", Duration.ofSeconds(30));

    public static Redirect to(String path) {
        return new Redirect(path, null);
    }

    public Redirect saying(String sentence) {
        return new Redirect(path, sentence);
    }

    @Override
    public void render(@Nullable Map<String, ?> model, HttpServletRequest request, HttpServletResponse response) {
        if (notice != null) {
            NOTICE.set(request, response, notice);
        }
        // A script never sees a redirect, and would put the page that it leads to inside the form.
        if (Html.isAskedByHtmx(request)) {
            response.setHeader("HX-Redirect", path);
        } else {
            response.setStatus(HttpServletResponse.SC_SEE_OTHER);
            response.setHeader(HttpHeaders.LOCATION, path);
        }
    }

    static @Nullable String takeNotice(HttpServletRequest request, HttpServletResponse response) {
        return NOTICE.take(request, response).orElse(null);
    }
}
