package dev.fixproof.sandbox.relay;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Loopback;
import dev.fixproof.sandbox.stream.Background;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A connection through the relay. It holds one window of unread bytes at most, so it never holds up another. */
final class RelayConnection implements Loopback.Connection, Relay.Receiver {
    private static final int GOING_ON = -1;

    private final Relay relay;
    private final int id;
    private final long deadline;
    private final Runnable confirmCell;
    private final Runnable onClose;
    private final Queue<ByteBuffer> inbox = new ArrayDeque<>();
    private final InputStream input = new Input();
    private final OutputStream output = new Output();
    private int maySend = Frame.WINDOW;
    private int mayReceive = Frame.WINDOW;
    private int consumed;
    private int ending = GOING_ON;
    private boolean closed;
    private @Nullable FixproofException fault;

    RelayConnection(Relay relay, int id, Duration timeout, Runnable confirmCell, Runnable onClose) {
        this.relay = relay;
        this.id = id;
        this.deadline = System.nanoTime() + timeout.toNanos();
        this.confirmCell = confirmCell;
        this.onClose = onClose;
    }

    @Override
    public InputStream input() {
        return input;
    }

    @Override
    public OutputStream output() {
        return output;
    }

    @Override
    public synchronized void receive(Frame frame) {
        if (frame.type == Frame.CREDIT) {
            maySend += frame.number;
        } else if (frame.type == Frame.END && frame.number != Frame.OVERLOADED) {
            ending = frame.number;
        } else if (frame.type == Frame.DATA && frame.number <= mayReceive) {
            mayReceive -= frame.number;
            inbox.add(ByteBuffer.wrap(frame.data));
        } else {
            fault = new FixproofException(ErrorCode.INTERNAL, "The relay could not carry another connection.");
        }
        notifyAll();
    }

    @Override
    public synchronized void fail(FixproofException why) {
        fault = why;
        notifyAll();
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            relay.close(id);
            onClose.run();
            notifyAll();
        }
    }

    private synchronized int take(byte[] bytes, int offset, int length) throws IOException {
        check();
        while (inbox.isEmpty() && ending == GOING_ON) {
            pause();
        }
        ByteBuffer next = inbox.peek();
        if (next == null) {
            if (ending == Frame.FINISHED) {
                return -1;
            }
            throw ending == Frame.REFUSED
                    ? new ConnectException("Connection refused")
                    : new SocketException("Connection reset");
        }
        int taken = Math.min(length, next.remaining());
        next.get(bytes, offset, taken);
        if (!next.hasRemaining()) {
            inbox.remove();
        }
        consumed += taken;
        if (consumed >= Frame.WINDOW / 4) {
            relay.send(new Frame(Frame.CREDIT, id, consumed));
            mayReceive += consumed;
            consumed = 0;
        }
        return taken;
    }

    private synchronized void give(byte[] data) throws IOException {
        check();
        while (maySend < data.length && ending != Frame.REFUSED) {
            pause();
        }
        if (ending == Frame.REFUSED) {
            throw new ConnectException("Connection refused");
        }
        maySend -= data.length;
        relay.send(new Frame(id, data));
    }

    private synchronized void pause() throws IOException {
        try {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        } catch (InterruptedException e) {
            throw FixproofException.cancelled(e);
        }
        check();
    }

    private void check() throws IOException {
        if (fault != null) {
            throw Background.fault(fault);
        }
        if (closed) {
            throw new SocketException("Socket closed");
        }
        if (System.nanoTime() - deadline >= 0) {
            throw new SocketTimeoutException("Timed out");
        }
    }

    private final class Input extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int taken = -1;
            try {
                taken = length == 0 ? 0 : take(bytes, offset, length);
            } catch (IOException e) {
                confirmCell.run();
                throw e;
            }
            if (taken < 0) {
                confirmCell.run();
            }
            return taken;
        }
    }

    private final class Output extends OutputStream {
        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                for (int from = offset; from < offset + length; from += Frame.MOST_DATA) {
                    give(Arrays.copyOfRange(bytes, from, Math.min(offset + length, from + Frame.MOST_DATA)));
                }
            } catch (IOException e) {
                confirmCell.run();
                throw e;
            }
        }
    }
}
