package dev.fixproof.api.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fixproof.api.access.Open;
import dev.fixproof.api.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.webjars.WebJarVersionLocator;

/** The style sheet, scripts and icon. An address changes with its content, so a browser may keep each for good. */
@Controller
public class Assets {
    private static final Map<String, Asset> BY_NAME = Map.of(
            "dashboard.css", new Asset("text/css;charset=UTF-8", "assets/dashboard.css"),
            "dashboard.js", new Asset("text/javascript", "assets/dashboard.js"),
            "icon.svg", new Asset("image/svg+xml", "assets/icon.svg"),
            "htmx.js",
                    new Asset(
                            "text/javascript",
                            requireNonNull(new WebJarVersionLocator().fullPath("htmx.org", "dist/htmx.min.js"))));

    public static String url(String name) {
        return "/assets/" + name + "?v=" + requireNonNull(BY_NAME.get(name)).version;
    }

    public static String text(String name) {
        return new String(requireNonNull(BY_NAME.get(name)).content, UTF_8);
    }

    @GetMapping("/assets/{name}")
    @Open("These files are the same for everyone.")
    ResponseEntity<byte[]> get(@PathVariable String name) {
        Asset asset = BY_NAME.get(name);
        if (asset == null) {
            throw Problem.notFound("file", name);
        }
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_TYPE, asset.type)
                .cacheControl(CacheControl.maxAge(Duration.ofDays(365)).immutable())
                .body(asset.content);
    }

    private static final class Asset {
        final String type;
        final byte[] content;
        final String version;

        Asset(String type, String resource) {
            this.type = type;
            try {
                content = new ClassPathResource(resource).getContentAsByteArray();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            version = DigestUtils.sha256Hex(content).substring(0, 12);
        }
    }
}
