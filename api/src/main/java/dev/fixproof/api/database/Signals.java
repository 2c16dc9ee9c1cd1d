package dev.fixproof.api.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Tells every process of the service, this one included, that something was committed. A signal holds ids only, and
 * may be lost with the connection, so it is a reason to look at the database and never the news itself.
 */
@Component
public class Signals implements SmartLifecycle {
    private static final Logger log = LoggerFactory.getLogger(Signals.class);
    private static final int CHECK_MILLIS = 10_000;

    private record Listener(String topic, Consumer<String> onSignal, Runnable onGap) {}

    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final JdbcClient jdbc;
    private final DataSource unpooled;
    private volatile boolean running;

    Signals(JdbcClient jdbc, DatabaseSettings settings) {
        this.jdbc = jdbc;
        this.unpooled = settings.asApplication();
    }

    /** Sends when the current transaction commits, and not at all if it rolls back. */
    public void send(String topic, Object subject) {
        jdbc.sql("select pg_notify('fixproof', ?)")
                .param(topic + " " + subject)
                .query()
                .singleRow();
    }

    /** Both callbacks share one thread, and must not block. {@code onGap} runs when signals may have been missed. */
    public void listen(String topic, Consumer<String> onSignal, Runnable onGap) {
        listeners.add(new Listener(topic, onSignal, onGap));
    }

    @Override
    public void start() {
        running = true;
        Thread thread = new Thread(this::keepListening, "signals");
        thread.setDaemon(true);
        thread.start();
    }

    private void keepListening() {
        while (running) {
            try (Connection connection = unpooled.getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("listen fixproof");
                listeners.forEach(listener -> listener.onGap().run());
                receive(connection);
            } catch (SQLException | RuntimeException e) {
                if (running) {
                    log.warn("Lost the database's signals, and will listen again: {}", e.toString());
                    try {
                        Thread.sleep(1000);
                    } catch (InterruptedException stop) {
                        return;
                    }
                }
            }
        }
    }

    private void receive(Connection connection) throws SQLException {
        while (running) {
            PGNotification[] received = connection.unwrap(PGConnection.class).getNotifications(CHECK_MILLIS);
            if (received.length == 0 && !connection.isValid(5)) {
                throw new SQLException("The connection is dead.");
            }
            for (PGNotification notification : received) {
                String[] parts = notification.getParameter().split(" ", 2);
                listeners.stream()
                        .filter(listener -> running && listener.topic().equals(parts[0]))
                        .forEach(listener -> listener.onSignal().accept(parts[1]));
            }
        }
    }

    @Override
    public void stop() {
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Starts before the web server and the workers, and stops after them. */
    @Override
    public int getPhase() {
        return 0;
    }
}
