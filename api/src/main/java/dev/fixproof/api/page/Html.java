package dev.fixproof.api.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.View;

/** A template of {@code src/main/jte} with its parameters, as a controller's answer. Its {@link Frame} is added. */
public final class Html implements View {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(ContentType.Html);

    private final String template;
    private final boolean whole;
    private final Map<String, @Nullable Object> parameters = new HashMap<>();

    private Html(String template, boolean whole) {
        this.template = template;
        this.whole = whole;
    }

    public static Html page(String template) {
        return new Html(template, true);
    }

    /** A part of a page, for htmx to put in its place. */
    public static Html fragment(String template) {
        return new Html(template, false);
    }

    public Html with(String name, @Nullable Object value) {
        parameters.put(name, value);
        return this;
    }

    @Override
    public void render(@Nullable Map<String, ?> model, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        parameters.put("frame", Frame.of(request, response, whole ? Redirect.takeNotice(request, response) : null));
        // Rendered in full first, so that a fault gives an error page and not half of this one.
        byte[] body = text().getBytes(UTF_8);
        // The answer to a form may be a whole page, as when it shows a new secret.
        if (whole && isAskedByHtmx(request) && request.getMethod().equals("POST")) {
            response.setHeader("HX-Retarget", "body");
            response.setHeader("HX-Reswap", "innerHTML show:window:top");
        }
        response.setContentType("text/html;charset=UTF-8");
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    /** Called outside a request's rendering, the template is given no {@link Frame}. */
    public String text() {
        StringOutput html = new StringOutput(32_768);
        TEMPLATES.render(template + ".jte", parameters, html);
        return html.toString();
    }

    static boolean isAskedByHtmx(HttpServletRequest request) {
        return request.getHeader("HX-Request") != null;
    }
}
