package dev.fixproof.sandbox.stream;

import java.io.IOException;
import java.io.OutputStream;

/** The standard streams of a container's first process: all that an agent or a relay needs of an engine. */
public interface Attachment {

    /** Written by one thread at a time, which flushes after each message. */
    OutputStream stdin();

    /** Passes output on as it comes, and returns when the stream ends. */
    void pump(OutputStream stdout, OutputStream stderr) throws IOException;

    /** Asked once the stream has ended: did the container's memory limit end it, and nothing else? */
    boolean diedOfMemory();
}
