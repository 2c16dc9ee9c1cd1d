package dev.fixproof.api;

import dev.fixproof.api.database.Database;
import dev.fixproof.api.database.DatabaseSettings;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration;

/** The service. One jar serves the API, works the queue, or migrates the database, as {@code FIXPROOF_ROLE} says. */
@SpringBootApplication(exclude = UserDetailsServiceAutoConfiguration.class, proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class FixproofService {
    public static void main(String[] args) {
        if ("migrate".equalsIgnoreCase(System.getenv("FIXPROOF_ROLE"))) {
            migrate(args);
        } else {
            SpringApplication.run(FixproofService.class, args);
        }
    }

    /** An empty context gives the job the service's settings and logging, and nothing else of it. */
    private static void migrate(String[] args) {
        new SpringApplicationBuilder(Object.class)
                .web(WebApplicationType.NONE)
                .initializers(context -> Database.migrate(
                        Binder.get(context.getEnvironment()).bindOrCreate("fixproof.database", DatabaseSettings.class)))
                .run(args)
                .close();
    }
}
