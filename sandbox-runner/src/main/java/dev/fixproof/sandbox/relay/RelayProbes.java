package dev.fixproof.sandbox.relay;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** What a relay measures from inside a cell whose engine can't be taken at its word. It is part of the program. */
final class RelayProbes {
    private RelayProbes() {}

    /** Whether the address in the program's arguments accepts a connection within so many milliseconds. */
    static boolean reaches(String[] hostAndPort, int millis) {
        InetSocketAddress canary = new InetSocketAddress(hostAndPort[0], Integer.parseInt(hostAndPort[1]));
        try (Socket socket = new Socket()) {
            socket.connect(canary, millis);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Starts threads, which count as processes, until one is refused or there are {@code most}. Then ends them. */
    static int roomForProcesses(int most) throws IOException {
        Idler idler = new Idler();
        List<Thread> started = new ArrayList<>();
        try {
            while (started.size() < most) {
                Thread thread = new Thread(idler);
                thread.start();
                started.add(thread);
            }
        } catch (OutOfMemoryError refused) {
            // How the JVM reports a refused clone. A full heap or cgroup would have ended the process instead.
        }
        idler.done.release(started.size());
        try {
            for (Thread thread : started) {
                thread.join();
            }
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
        return started.size();
    }

    private static final class Idler implements Runnable {
        final Semaphore done = new Semaphore(0);

        @Override
        public void run() {
            done.acquireUninterruptibly();
        }
    }
}
