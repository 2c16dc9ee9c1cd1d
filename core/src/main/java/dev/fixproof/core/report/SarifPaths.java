package dev.fixproof.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a run's artifact locations into paths, relative to the source root where the run names one. */
final class SarifPaths {
    private static final int MAX_BASES = 20;
    private static final Pattern FILE_SCHEME = Pattern.compile("(?i)^file:(?://)?(?:/(?=[a-z](?::|%3a)))?");
    private static final Pattern ABSOLUTE = Pattern.compile("[/\\\\]|[A-Za-z][\\w+.-]*:[/\\\\]");
    private static final Pattern NO_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

    private final Map<Integer, Node> artifacts = new HashMap<>();
    private Node bases = Node.NONE;
    private List<String> roots = List.of();

    void addBases(Node originalUriBaseIds) {
        bases = originalUriBaseIds;
        roots = bases.fields().values().stream()
                .filter(base -> base.text("uriBaseId") == null)
                .map(base -> folder(decoded(base.at("uri").textOr("/"))))
                .filter(root -> !root.equals("/"))
                .sorted()
                .limit(MAX_BASES)
                .toList();
    }

    void addArtifact(int index, Node location) {
        artifacts.put(index, location);
    }

    @Nullable
    String resolve(Node given) {
        Node location = given.text("uri") != null
                ? given
                : artifacts.getOrDefault(given.at("index").number(), Node.NONE);
        String uri = location.text("uri");
        if (uri == null || uri.startsWith("http://") || uri.startsWith("https://")) {
            return uri;
        }
        String path = decoded(uri);
        Node base = bases.at(location.at("uriBaseId").textOr(""));
        for (int depth = 0; depth < MAX_BASES && base.exists() && !isAbsolute(path); depth++) {
            String folder = decoded(base.at("uri").textOr(""));
            if (base.text("uriBaseId") == null) {
                break;
            }
            path = folder.isEmpty() ? path : folder(folder) + path;
            base = bases.at(base.required("uriBaseId"));
        }
        for (String root : roots) {
            if (isAbsolute(root) && path.startsWith(root)) {
                return path.substring(root.length());
            }
        }
        return path;
    }

    private static boolean isAbsolute(String path) {
        return ABSOLUTE.matcher(path).lookingAt();
    }

    private static String folder(String path) {
        return path.endsWith("/") ? path : path + "/";
    }

    private static String decoded(String uri) {
        String path = uri.indexOf(':') < 0 ? uri : FILE_SCHEME.matcher(uri).replaceFirst("");
        if (path.indexOf('%') >= 0) {
            // The decoder is made for forms, where a plus is a space; and many tools leave a lone % unescaped.
            String escaped = NO_ESCAPE.matcher(path).replaceAll("%25").replace("+", "%2B");
            path = Text.storable(URLDecoder.decode(escaped, UTF_8));
        }
        return path.replace('\\', '/');
    }
}
