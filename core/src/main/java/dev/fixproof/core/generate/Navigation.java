package dev.fixproof.core.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.check.Answer;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where an answer sends a browser. Browsers follow the WHATWG URL standard, which {@link java.net.URI} does not. */
final class Navigation {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    /** On a page served over http, any two slashes start a host, and so does {@code https:} with none. */
    private static final Pattern AUTHORITY =
            Pattern.compile("(?i)(?:https:|(?:http:)?[/\\\\]{2})[/\\\\]*+([^/\\\\?#]*+)");

    private static final Pattern REFRESH =
            Pattern.compile("(?is)\\s*[\\d.]+\\s*[;,]\\s*(?:url\\s*=\\s*)?['\"]?(.*?)['\"]?");
    private static final String PRINTED = "Location:";

    private Navigation() {}

    /** A script redirects by printing a {@code Location:} line. */
    static List<String> hostsOf(Answer answer) {
        List<String> targets = new ArrayList<>();
        if (answer.ofScript()) {
            answer.body()
                    .text()
                    .lines()
                    .filter(line -> line.startsWith(PRINTED))
                    .forEach(line -> targets.add(line.substring(PRINTED.length())));
        } else if (answer.status() != null && REDIRECTS.contains(answer.status())) {
            targets.addAll(answer.header("Location"));
        } else {
            List<String> refreshes = new ArrayList<>(answer.header("Refresh"));
            refreshes.addAll(Page.refreshes(answer));
            refreshes.stream()
                    .map(REFRESH::matcher)
                    .filter(Matcher::matches)
                    .forEach(refresh -> targets.add(refresh.group(1)));
        }
        return targets.stream().flatMap(target -> hostOf(target).stream()).toList();
    }

    /** Empty if the browser stays on the same site. */
    static Optional<String> hostOf(String url) {
        Matcher authority = AUTHORITY.matcher(asBrowsersRead(url));
        if (!authority.lookingAt()) {
            return Optional.empty();
        }
        String host = authority.group(1).substring(authority.group(1).lastIndexOf('@') + 1);
        try {
            String decoded = URLDecoder.decode(host.replaceFirst(":\\d*$", ""), UTF_8);
            return Optional.of(decoded.toLowerCase(Locale.ROOT)).filter(name -> name.matches("[\\w.-]+"));
        } catch (IllegalArgumentException strayPercent) {
            return Optional.empty();
        }
    }

    static String asBrowsersRead(String url) {
        return url.trim().replaceAll("[\t\r\n]", "");
    }
}
