package dev.fixproof.api.testing;

import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** The one PostgreSQL container of this module's tests. */
public final class Postgres {
    public static final String PASSWORD = UUID.randomUUID().toString();

    private static final GenericContainer<?> CONTAINER = new GenericContainer<>("fixproof/postgres")
            .withEnv("POSTGRES_PASSWORD", PASSWORD)
            .withCommand("postgres", "-c", "fsync=off")
            .withExposedPorts(5432)
            .waitingFor(Wait.forLogMessage(".*ready to accept connections.*", 2));

    static {
        CONTAINER.start();
    }

    private Postgres() {}

    public static String url(String database) {
        return "jdbc:postgresql://%s:%d/%s".formatted(CONTAINER.getHost(), CONTAINER.getMappedPort(5432), database);
    }

    /** Sees past every policy: for arranging what no route can, and for looking behind the wall. */
    public static JdbcClient superuser(String database) {
        return JdbcClient.create(new DriverManagerDataSource(url(database), "postgres", PASSWORD));
    }

    public static void stop() {
        CONTAINER.stop();
    }
}
