package dev.fixproof.core.generate;

import dev.fixproof.core.check.Answer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

/** Reads an answer as a browser would. A script's stdout is taken for HTML. */
final class Page {
    private static final Set<String> RENDERED = Set.of("text/html", "application/xhtml+xml", "image/svg+xml");
    private static final Set<String> NAVIGATES = Set.of(
            "a href",
            "a xlink:href",
            "area href",
            "iframe src",
            "frame src",
            "embed src",
            "object data",
            "form action",
            "button formaction",
            "input formaction");
    private static final Pattern RUNNABLE_TYPE =
            Pattern.compile("(?i)|module|(text|application)/(x-)?(java|ecma)script");
    private static final Pattern MENTIONS_REFRESH = Pattern.compile("(?i)http-equiv");
    private static final String SCHEME = "javascript:";

    private Page() {}

    /** The script, handler or link that calls the function, in words. */
    static Optional<String> placeThatCalls(Answer answer, String function, String argument) {
        Pattern call = Pattern.compile("(?<![\\w$.])" + function + "[(`]" + argument);
        Predicate<String> runs = code -> code.contains(function) && JavaScript.holdsAsCode(code, call);
        return isRendered(answer) ? placeIn(answer.body().text(), runs, true) : Optional.empty();
    }

    static List<String> refreshes(Answer answer) {
        return isRendered(answer)
                        && MENTIONS_REFRESH.matcher(answer.body().bytes()).find()
                ? Jsoup.parse(answer.body().text())
                        .select("meta[http-equiv=refresh]")
                        .eachAttr("content")
                : List.of();
    }

    private static boolean isRendered(Answer answer) {
        if (answer.ofScript()) {
            return true;
        }
        Integer status = answer.status();
        boolean redirects = status != null
                && status / 100 == 3
                && !answer.header("Location").isEmpty();
        boolean downloads = answer.header("Content-Disposition").stream()
                .anyMatch(value -> value.toLowerCase(Locale.ROOT).startsWith("attachment"));
        boolean sniffed = answer.header("X-Content-Type-Options").isEmpty()
                && answer.body().bytes().stripLeading().startsWith("<");
        return !redirects
                && !downloads
                && answer.mediaType().map(RENDERED::contains).orElse(sniffed);
    }

    private static Optional<String> placeIn(String html, Predicate<String> runs, boolean outermost) {
        for (Element element : Jsoup.parse(html).getAllElements()) {
            String tag = element.normalName();
            if (tag.equals("script")
                    && RUNNABLE_TYPE.matcher(element.attr("type").strip()).matches()
                    && runs.test(element.data() + element.wholeOwnText())) {
                return Optional.of("a script element");
            }
            for (Attribute attribute : element.attributes()) {
                String name = attribute.getKey().toLowerCase(Locale.ROOT);
                String value = attribute.getValue();
                boolean calls = (name.matches("on[a-z]+") && runs.test(value))
                        || (NAVIGATES.contains(tag + " " + name) && isScriptUrl(value, runs))
                        || (outermost
                                && name.equals("srcdoc")
                                && !element.hasAttr("sandbox")
                                && placeIn(value, runs, false).isPresent());
                if (calls) {
                    return Optional.of("the %s of <%s>".formatted(name, tag));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isScriptUrl(String value, Predicate<String> runs) {
        String url = Navigation.asBrowsersRead(value);
        return url.regionMatches(true, 0, SCHEME, 0, SCHEME.length()) && runs.test(url.substring(SCHEME.length()));
    }
}
