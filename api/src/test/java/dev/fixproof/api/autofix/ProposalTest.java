package dev.fixproof.api.autofix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.json.Json;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProposalTest {
    private static final String EDIT = "{\"file\":\"a\",\"find\":\"{\\\"x\",\"replace\":\"y\"}";
    private static final String ANSWER = "{\"edits\":[" + EDIT + "]}";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s",
                "```json\r\n%s\r\n```",
                "Use {\"a\" as in {x}. %s Done {",
                "<think>{\"failure\": {\"code\": \"a\", \"message\": \"b\"}}</think>%s",
                "{\"edits\": []} No, rather: %s"
            })
    void findsTheAnswerInWhatSurroundsIt(String form) {
        assertThat(Proposal.read(form.replace("%s", ANSWER), 6)).isEqualTo(new Proposal.Edits(ANSWER));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{\"edits\": []}",
                "{\"edits\": [{\"file\": \"a\"}]}",
                "{\"failure\": \"no\"}",
                "{\"failure\": {\"code\": \"a\"}}",
                "<think>" + ANSWER,
                "{\"edits\":[" + EDIT + "," + EDIT + "]}",
                "{\"edits\":[" + EDIT + ",",
                "{\"edits\":[" + EDIT + "], \"failure\": {\"code\": \"a\", \"message\": \"b\"}}"
            })
    void whatIsCutShortAmbiguousOrTooLongIsUnreadable(String text) {
        assertThat(Proposal.read(text, 1)).isInstanceOf(Proposal.Unreadable.class);
    }

    @Property(tries = 200, seed = "7")
    void anyReplacementSurvives(@ForAll String replacement, @ForAll String after) {
        String answer = Json.mapper()
                .writeValueAsString(Map.of("edits", List.of(Map.of("file", "a", "find", "x", "replace", replacement))));

        assertThat(Proposal.read("Here: " + answer + after, 6)).isEqualTo(new Proposal.Edits(answer));
    }
}
