package dev.fixproof.core.generate;

import dev.fixproof.core.kit.Generate;
import dev.fixproof.core.kit.Spot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes the honest values of a spot apart, so that payloads can pass for them. */
final class Honest {
    private static final Pattern URL = Pattern.compile("(?i)https?://(([\\w.-]+|\\[[\\da-f:]+])(:\\d+)?)");
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127\\.\\d+\\.\\d+\\.\\d+|\\[::1]");
    private static final Pattern RESERVED = Pattern.compile("(?i)[\\w-]+\\.(test|invalid)$");
    private static final Pattern ROOT_ELEMENT = Pattern.compile("<([\\p{L}_][^\\s/>]*+)");
    private static final Pattern ELEMENT_TEXT = Pattern.compile(">\\s*+[^<]++<");

    private Honest() {}

    static Map<String, String> valuesOf(Generate entry) {
        List<String> honest = entry.honest().isEmpty() ? List.of(entry.family().honest()) : entry.honest();
        Map<String, String> values = new HashMap<>();
        values.put("honest", honest.get(0));
        values.put(
                "folder",
                honest.stream()
                        .map(value -> value.substring(0, value.lastIndexOf('/') + 1))
                        .filter(folder -> !folder.isEmpty())
                        .findFirst()
                        .orElse(""));
        values.put("beside", beside(entry.spot()));
        addAddress(honest, values);
        if (entry.family().takesXml()) {
            addDocument(entry, honest.get(0), values);
        }
        return values;
    }

    /** An entity needs a DOCTYPE, so a mark inside a document is widened to stand for all of it. */
    static Spot wholeDocument(Spot spot) {
        return spot.rewrite(text -> isDocument(text) ? spot.mark() : text);
    }

    private static boolean isDocument(String text) {
        return text.stripLeading().startsWith("<");
    }

    /** The action's other words, between slashes. A folder named there may be one that the caller chooses. */
    private static String beside(Spot spot) {
        return spot.texts().stream()
                .filter(text -> text.length() < 1000)
                .map(text -> text.replaceFirst("^/[^/]*", ""))
                .collect(Collectors.joining("/", "/", "/"));
    }

    /** Only a host on the cell's loopback is ever a destination; any other is used as a decoy alone. */
    private static void addAddress(List<String> honest, Map<String, String> values) {
        Matcher url = honest.stream()
                .map(URL::matcher)
                .filter(Matcher::lookingAt)
                .findFirst()
                .orElseGet(() -> {
                    Matcher standIn = URL.matcher("http://allowed.test");
                    standIn.lookingAt();
                    return standIn;
                });
        values.put("origin", url.group());
        values.put("authority", url.group(1));
        values.put("host", url.group(2));
        if (LOOPBACK.matcher(url.group(2)).matches()) {
            values.put("localOrigin", url.group());
            values.put("localAuthority", url.group(1));
        }
        Matcher reserved = RESERVED.matcher(url.group(2));
        if (reserved.find()) {
            values.put("reservedDomain", reserved.group());
        }
    }

    /** The honest document less its prolog, cut where its first text stands, and with an entity for every text. */
    private static void addDocument(Generate entry, String honest, Map<String, String> values) {
        Spot spot = entry.spot();
        String marked = spot.texts().stream()
                .filter(text -> text.contains(spot.mark()) && isDocument(text))
                .findFirst()
                .orElseGet(() ->
                        markTexts(isDocument(honest) ? honest : entry.family().honest(), spot.mark()));
        Matcher root = ROOT_ELEMENT.matcher(marked);
        if (!root.find() || marked.indexOf(spot.mark(), root.start()) < 0) {
            marked = "<data>" + spot.mark() + "</data>";
            root = ROOT_ELEMENT.matcher(marked);
            root.find();
        }
        String element = marked.substring(root.start()).strip();
        int first = element.indexOf(spot.mark());
        values.put("root", root.group(1));
        values.put("document", element.replace(spot.mark(), "&e;"));
        values.put("opening", element.substring(0, first));
        values.put("closing", element.substring(first + spot.mark().length()).replace(spot.mark(), "1"));
    }

    /** Numbers stay, since the app may well parse them. */
    private static String markTexts(String document, String mark) {
        String words = ELEMENT_TEXT
                .matcher(document)
                .replaceAll(text -> text.group().matches(">[\\s\\d.-]*<") ? "$0" : ">" + mark + "<");
        return words.contains(mark) ? words : ELEMENT_TEXT.matcher(document).replaceAll(">" + mark + "<");
    }
}
