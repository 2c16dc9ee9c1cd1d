package dev.fixproof.sandbox.relay;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Turns a relay's output, however it is cut into pieces, back into frames. */
final class FrameDecoder extends OutputStream {
    private final ByteBuffer header = ByteBuffer.allocate(Frame.HEADER_LENGTH);
    private final Consumer<Frame> receiver;
    private ByteBuffer filling = header;

    FrameDecoder(Consumer<Frame> receiver) {
        this.receiver = receiver;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int taken = Math.min(length - done, filling.remaining());
            filling.put(bytes, offset + done, taken);
            done += taken;
            if (!filling.hasRemaining()) {
                filled();
            }
        }
    }

    private void filled() throws IOException {
        int type = header.get(0);
        int id = header.getInt(1);
        int number = header.getInt(5);
        int dataLength = Frame.dataLength(type, number);
        if (dataLength > 0 && filling.array() == header.array()) {
            filling = ByteBuffer.allocate(dataLength);
            return;
        }
        receiver.accept(dataLength > 0 ? new Frame(id, filling.array()) : new Frame(type, id, number));
        filling = header.clear();
    }
}
