package dev.fixproof.sandbox.relay;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * One message between the runner and a relay. The runner gives positive ids to its connections, listeners and
 * questions; the relay gives negative ones to the connections that it accepts. No id is used twice.
 */
final class Frame {
    /** To the relay: connect to the port in {@code number}. */
    static final int OPEN = 1;
    /** To the relay: answer once the port in {@code number} accepts a connection. */
    static final int AWAIT = 2;
    /** To the relay: listen, and answer with the port. */
    static final int LISTEN = 3;
    /** To the relay: close everything, and answer 1 if no socket is then left in the namespace. */
    static final int RESET = 4;
    /** To the relay: end whatever has this id. */
    static final int CLOSE = 5;
    /** Either way: {@code number} bytes of a connection follow. */
    static final int DATA = 6;
    /** Either way: {@code number} bytes were consumed, so as many more may be sent. */
    static final int CREDIT = 7;
    /** From the relay: the answer is {@code number}. */
    static final int ANSWER = 8;
    /** From the relay: a new connection, on the listener whose id is {@code number}. */
    static final int ACCEPTED = 9;
    /** From the relay: no more data, because of {@link #FINISHED}, {@link #REFUSED}, and so on. */
    static final int END = 10;
    /** To the relay: answer 1 if the canary accepts a connection within {@code number} milliseconds. */
    static final int REACH = 11;
    /** To the relay: answer with how many more processes the cell may have, up to {@code number}. */
    static final int CROWD = 12;

    static final int FINISHED = 0;
    static final int REFUSED = 1;
    static final int BROKEN = 2;
    static final int OVERLOADED = 3;

    static final int MOST_DATA = 32 << 10;

    /** The most of one connection's bytes that may be on their way or unread, in each direction. */
    static final int WINDOW = 256 << 10;

    static final int HEADER_LENGTH = 9;

    final int type;
    final int id;
    final int number;
    final byte[] data;

    Frame(int type, int id, int number) {
        this(type, id, number, new byte[0]);
    }

    Frame(int id, byte[] data) {
        this(DATA, id, data.length, data);
    }

    private Frame(int type, int id, int number, byte[] data) {
        this.type = type;
        this.id = id;
        this.number = number;
        this.data = data;
    }

    /** How many bytes follow this header. */
    static int dataLength(int type, int number) throws IOException {
        if (type < OPEN || type > CROWD || (type == DATA && (number <= 0 || number > MOST_DATA))) {
            throw new IOException("The relay's stream is corrupt.");
        }
        return type == DATA ? number : 0;
    }

    static Frame read(DataInputStream in) throws IOException {
        int type = in.readByte();
        int id = in.readInt();
        int number = in.readInt();
        byte[] data = new byte[dataLength(type, number)];
        in.readFully(data);
        return new Frame(type, id, number, data);
    }

    void writeTo(OutputStream out) throws IOException {
        out.write(ByteBuffer.allocate(HEADER_LENGTH + data.length)
                .put((byte) type)
                .putInt(id)
                .putInt(number)
                .put(data)
                .array());
    }
}
