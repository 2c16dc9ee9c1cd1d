package dev.fixproof.api.testing;

import dev.fixproof.api.FixproofService;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The one running service of this module's tests, with its real database, workers and sandbox. Each test makes a
 * tenant of its own. Its settings are in {@code config/application.yml}, among the test resources.
 */
public final class TestService {
    public static final String OPERATOR_TOKEN = UUID.randomUUID().toString();
    public static final Path ROOT = Path.of(System.getProperty("fixproof.root", ".."));

    private static final String DATABASE = "fixproof";
    private static final ConfigurableApplicationContext CONTEXT;

    static {
        // As on a hosted database: an owner that is no superuser, and an application role that owns nothing.
        Postgres.superuser("postgres")
                .sql("create role owner login createrole password '%s'".formatted(Postgres.PASSWORD))
                .update();
        Postgres.superuser("postgres")
                .sql("create database fixproof owner owner")
                .update();
        Runtime.getRuntime().addShutdownHook(new Thread(TestService::stop));
        CONTEXT = start(
                "--fixproof.database.owner-user=owner", "--fixproof.database.owner-password=" + Postgres.PASSWORD);
    }

    private TestService() {}

    /** Starts one more service on the same database, which the caller closes. It takes seconds. */
    public static ConfigurableApplicationContext start(String... settings) {
        SpringApplication application = new SpringApplication(FixproofService.class);
        application.setRegisterShutdownHook(false);
        Stream<String> shared = Stream.of(
                "--fixproof.database.url=" + Postgres.url(DATABASE),
                "--fixproof.database.user=application",
                "--fixproof.database.password=" + Postgres.PASSWORD,
                "--fixproof.operator-token=" + OPERATOR_TOKEN,
                "--fixproof.master-key=" + Postgres.PASSWORD);
        return application.run(Stream.concat(shared, Stream.of(settings)).toArray(String[]::new));
    }

    public static ApplicationContext context() {
        return CONTEXT;
    }

    public static <T> T bean(Class<T> type) {
        return CONTEXT.getBean(type);
    }

    public static String url() {
        return "http://127.0.0.1:" + CONTEXT.getEnvironment().getProperty("local.server.port");
    }

    public static Client anonymous() {
        return new Client(url(), null, Map.of());
    }

    public static Client operator() {
        return anonymous().as(OPERATOR_TOKEN);
    }

    /** The admin of a new tenant. */
    public static Client newTenant() {
        return anonymous()
                .as(operator()
                        .post("/tenants", Map.of("name", "acme"))
                        .expect(201)
                        .text("token"));
    }

    public static JdbcClient superuser() {
        return Postgres.superuser(DATABASE);
    }

    private static void stop() {
        if (CONTEXT != null) {
            CONTEXT.close();
        }
        Postgres.stop();
    }
}
