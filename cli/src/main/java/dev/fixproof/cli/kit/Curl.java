package dev.fixproof.cli.kit;

import static dev.fixproof.cli.shell.Shell.wrongCall;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.family.Template;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a curl command, as people type it or as a browser's "Copy as cURL" writes it. */
final class Curl {
    private static final String SHORT_WITH_VALUE = "XHdbAeuFTomcxwEDK";
    private static final Set<String> IGNORED_WITH_VALUE = Set.of(
            "--output",
            "--max-time",
            "--connect-timeout",
            "--cookie-jar",
            "--proxy",
            "--write-out",
            "--cert",
            "--key",
            "--cacert",
            "--resolve",
            "--retry",
            "--max-redirs",
            "--dump-header");

    private final Deque<String> words;
    private final Map<String, String> headers = new LinkedHashMap<>();
    private final List<String> data = new ArrayList<>();
    private final List<String> urls = new ArrayList<>();
    private @Nullable String method;
    private boolean dataInQuery;

    private Curl(List<String> words) {
        this.words = new ArrayDeque<>(words);
    }

    static Sample parse(String command) {
        Curl curl = new Curl(ShellWords.split(command));
        while (!curl.words.isEmpty() && curl.words.element().matches("\\$|curl(\\.exe)?")) {
            curl.words.remove();
        }
        while (!curl.words.isEmpty()) {
            curl.read(curl.words.remove());
        }
        return curl.sample();
    }

    private Sample sample() {
        if (urls.size() != 1) {
            throw wrongCall(
                    "--curl must hold one URL, and holds %d. Put the whole command in quotes, as in --curl 'curl localhost:8000/search?q=lamp'."
                            .formatted(urls.size()));
        }
        String url = urls.get(0);
        String body = data.isEmpty() ? null : String.join("&", data);
        if (dataInQuery && body != null) {
            url += (url.contains("?") ? "&" : "?") + body;
            body = null;
        }
        return Sample.of(Objects.requireNonNullElse(method, body == null ? "GET" : "POST"), url, headers, body);
    }

    private void read(String word) {
        if (!word.startsWith("-") || word.length() == 1) {
            urls.add(word);
        } else if (word.startsWith("--")) {
            option(word);
        } else {
            // Short options may be run together, and the last may have its value attached.
            for (int i = 1; i < word.length(); i++) {
                boolean takesValue = SHORT_WITH_VALUE.indexOf(word.charAt(i)) >= 0;
                if (takesValue && i + 1 < word.length()) {
                    words.push(word.substring(i + 1));
                }
                option("-" + word.charAt(i));
                if (takesValue) {
                    return;
                }
            }
        }
    }

    private void option(String name) {
        switch (name) {
            case "-X", "--request" -> method = value(name).toUpperCase(Locale.ROOT);
            case "-I", "--head" -> method = "HEAD";
            case "-G", "--get" -> dataInQuery = true;
            case "--url" -> urls.add(value(name));
            case "-H", "--header" -> {
                String[] header = value(name).split(":", 2);
                if (header.length == 2) {
                    headers.put(header[0].strip(), header[1].strip());
                }
            }
            case "-b", "--cookie" -> {
                String cookie = value(name);
                if (cookie.contains("=")) {
                    headers.put("Cookie", cookie);
                }
            }
            case "-A", "--user-agent" -> headers.put("User-Agent", value(name));
            case "-e", "--referer" -> headers.put("Referer", value(name));
            case "-u", "--user" ->
                headers.put(
                        "Authorization",
                        "Basic "
                                + Base64.getEncoder().encodeToString(value(name).getBytes(UTF_8)));
            case "--data-raw" -> data.add(value(name));
            case "-d", "--data", "--data-binary", "--data-ascii" -> data.add(inline(name));
            case "--json" -> {
                data.add(inline(name));
                headers.put("Content-Type", "application/json");
            }
            case "--data-urlencode" -> {
                String field = inline(name);
                int start = field.indexOf('=') + 1;
                data.add(field.substring(0, start) + Template.percentEncode(field.substring(start), "-._~"));
            }
            case "-F", "--form", "-T", "--upload-file", "-K", "--config" ->
                throw wrongCall(
                        "--curl: %s is not supported. Give the body with --data-binary, and its Content-Type with -H."
                                .formatted(name));
            default -> {
                if (IGNORED_WITH_VALUE.contains(name)
                        || (name.length() == 2 && SHORT_WITH_VALUE.contains(name.substring(1)))) {
                    value(name);
                }
            }
        }
    }

    private String inline(String option) {
        String value = value(option);
        if (value.startsWith("@")) {
            throw wrongCall("--curl: %s %s names a file. Put its content in the command.".formatted(option, value));
        }
        return value;
    }

    private String value(String option) {
        if (words.isEmpty()) {
            throw wrongCall("--curl: %s needs a value.".formatted(option));
        }
        return words.remove();
    }
}
