package dev.fixproof.core.compare;

import dev.fixproof.core.check.Answer;
import dev.fixproof.core.check.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Says how an answer differs from the baseline's, leaving out what the baseline itself does not repeat. */
public final class Comparison {
    private static final int QUOTED = 80;

    private Comparison() {}

    /**
     * Each difference in words; none if the answer is as good as the baseline's.
     *
     * @param again the baseline's answer on a new start, or {@code baseline} itself if it was not asked again
     */
    public static List<String> differences(Answer baseline, Answer again, Answer answer) {
        if (answer.trouble() != null) {
            return List.of("it " + answer.trouble().what());
        }
        if (!Objects.equals(baseline.status(), answer.status())) {
            return List.of("%s became %s".formatted(baseline.ending(), answer.ending()));
        }
        // An error page differs from a good answer everywhere, and would excuse anything.
        Answer repeat = again.trouble() == null && Objects.equals(again.status(), baseline.status()) ? again : baseline;
        List<String> differences = new ArrayList<>();
        if (!baseline.mediaType().equals(answer.mediaType())) {
            differences.add("the media type %s became %s"
                    .formatted(
                            baseline.mediaType().orElse("(none)"),
                            answer.mediaType().orElse("(none)")));
        }
        Function<Answer, String> location = of -> String.join(", ", of.header("Location"));
        if (!WordPattern.ofUrls(location.apply(baseline), location.apply(repeat))
                .fits(location.apply(answer))) {
            differences.add(
                    "Location %s became %s".formatted(quote(location.apply(baseline)), quote(location.apply(answer))));
        }
        differences.addAll(inBody(baseline.body(), repeat.body(), answer.body()));
        return differences;
    }

    private static List<String> inBody(Body baseline, Body again, Body body) {
        if (!baseline.complete() || !body.complete()) {
            return baseline.size() == body.size() && baseline.checksum() == body.checksum()
                    ? List.of()
                    : List.of("a long answer changed, from %d bytes to %d".formatted(baseline.size(), body.size()));
        }
        if (baseline.bytes().equals(body.bytes())) {
            return List.of();
        }
        Body repeat = again.complete() ? again : baseline;
        Optional<JsonNode> before = JsonComparison.parse(baseline);
        Optional<JsonNode> after = before.flatMap(unused -> JsonComparison.parse(body));
        if (before.isPresent() && after.isPresent()) {
            return JsonComparison.differences(
                    before.get(), JsonComparison.parse(repeat).orElse(before.get()), after.get());
        }
        return WordPattern.ofTexts(baseline.bytes(), repeat.bytes())
                .firstDifference(body.bytes())
                .map(change -> "the text %s became %s".formatted(quote(change.before()), quote(change.after())))
                .stream()
                .toList();
    }

    static String quote(String text) {
        return text.isEmpty() ? "(nothing)" : "\"" + shorten(text.replace("\n", "\\n")) + "\"";
    }

    static String shorten(String text) {
        return text.length() <= QUOTED ? text : text.substring(0, QUOTED) + "...";
    }
}
