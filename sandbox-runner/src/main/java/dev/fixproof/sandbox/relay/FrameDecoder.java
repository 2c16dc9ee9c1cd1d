package dev.fixproof.sandbox.relay;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Turns a relay's output, however it is cut into pieces, back into frames. */
final class FrameDecoder extends OutputStream {
    private final byte[] header = new byte[Frame.HEADER_LENGTH];
    private final Consumer<Frame> receiver;
    private byte[] filling = header;
    private int filled;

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
            int taken = Math.min(length - done, filling.length - filled);
            System.arraycopy(bytes, offset + done, filling, filled, taken);
            done += taken;
            filled += taken;
            if (filled == filling.length) {
                filling = next();
                filled = 0;
            }
        }
    }

    /** Passes the frame on if it is whole, and returns what is to be filled next. */
    private byte[] next() throws IOException {
        ByteBuffer fields = ByteBuffer.wrap(header);
        int type = fields.get();
        int id = fields.getInt();
        int number = fields.getInt();
        int dataLength = Frame.dataLength(type, number);
        if (dataLength > 0 && filling == header) {
            return new byte[dataLength];
        }
        receiver.accept(dataLength > 0 ? new Frame(id, filling) : new Frame(type, id, number));
        return header;
    }
}
