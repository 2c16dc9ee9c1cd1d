package dev.fixproof.sandbox.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class MarkersTest {
    private static final String FIRST = "a1".repeat(16);
    private static final String LAST = "b2".repeat(16);

    @Property(seed = "1", tries = 500)
    void answersAreTakenOutAndAllElsePassesHoweverItIsCut(
            @ForAll("lookalikes") String before,
            @ForAll("lookalikes") String between,
            @ForAll @IntRange(min = 1, max = 90) int piece)
            throws IOException {
        CompletableFuture<String> first = new CompletableFuture<>();
        CompletableFuture<String> last = new CompletableFuture<>();
        ByteArrayOutputStream rest = new ByteArrayOutputStream();
        Markers markers = new Markers(new ConcurrentHashMap<>(Map.of(FIRST, first, LAST, last)), rest);
        byte[] stream = (before + "\036" + FIRST + " 0 1\n" + between + "\036" + LAST + " \n").getBytes(ISO_8859_1);

        for (int at = 0; at < stream.length; at += piece) {
            markers.write(stream, at, Math.min(piece, stream.length - at));
        }

        assertThat(rest.toString(ISO_8859_1)).isEqualTo(before + between);
        assertThat(first).isCompletedWithValue("0 1");
        assertThat(last).isCompletedWithValue("");
    }

    @Provide
    Arbitrary<String> lookalikes() {
        return Arbitraries.of(List.of("\036", "\n", " ", "x", "ÿ", "0", "c".repeat(32), FIRST.substring(0, 31)))
                .list()
                .ofMaxSize(12)
                .map(pieces -> String.join("", pieces));
    }
}
