package dev.fixproof.sandbox.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class FrameDecoderTest {
    @Property(seed = "1", tries = 200)
    void framesSurviveAnyCutting(
            @ForAll @Size(max = 6) List<byte[]> payloads,
            @ForAll int id,
            @ForAll @IntRange(min = 1, max = 40) int piece)
            throws IOException {
        List<Frame> sent = payloads.stream()
                .map(data -> data.length == 0 ? new Frame(Frame.CREDIT, id, piece) : new Frame(id, data))
                .toList();
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        for (Frame frame : sent) {
            frame.writeTo(wire);
        }
        List<Frame> received = new ArrayList<>();
        FrameDecoder decoder = new FrameDecoder(received::add);

        for (int at = 0; at < wire.size(); at += piece) {
            decoder.write(wire.toByteArray(), at, Math.min(piece, wire.size() - at));
        }

        assertThat(received).usingRecursiveComparison().isEqualTo(sent);
    }

    @Example
    void aLengthPastTheLimitIsRefusedBeforeAnythingIsAllocated() {
        FrameDecoder decoder = new FrameDecoder(frame -> {});

        assertThatThrownBy(() -> new Frame(Frame.DATA, 1, Integer.MAX_VALUE).writeTo(decoder))
                .isInstanceOf(IOException.class);
    }
}
