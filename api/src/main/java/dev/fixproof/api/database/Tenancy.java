package dev.fixproof.api.database;

import static java.util.Objects.requireNonNull;

import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The only way to a tenant's rows: a transaction that names the tenant. Outside one, every policy hides everything.
 * A call inside another joins it.
 */
@Component
public class Tenancy {
    private static final ThreadLocal<@Nullable UUID> CURRENT = new ThreadLocal<>();

    private final TransactionTemplate transactions;
    private final JdbcClient jdbc;

    Tenancy(PlatformTransactionManager manager, JdbcClient jdbc) {
        this.transactions = new TransactionTemplate(manager);
        // An after-commit callback must not join the transaction that has just ended.
        this.transactions.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        this.jdbc = jdbc;
    }

    /** The tenant of the transaction that this thread is in. */
    public static UUID current() {
        return requireNonNull(CURRENT.get(), "This call belongs inside Tenancy.get or Tenancy.run.");
    }

    public <T> T get(UUID tenant, Supplier<T> work) {
        UUID outer = CURRENT.get();
        if (outer != null) {
            if (!outer.equals(tenant)) {
                throw new IllegalStateException("A transaction serves one tenant.");
            }
            return work.get();
        }
        return requireNonNull(transactions.execute(status -> {
            jdbc.sql("select set_config('fixproof.tenant', ?, true)")
                    .param(tenant.toString())
                    .query()
                    .singleValue();
            CURRENT.set(tenant);
            try {
                return work.get();
            } finally {
                CURRENT.remove();
            }
        }));
    }

    public void run(UUID tenant, Runnable work) {
        get(tenant, () -> {
            work.run();
            return tenant;
        });
    }

    /** Takes the current tenant's lock of that name, across processes, until the transaction ends. */
    public void lock(String name) {
        jdbc.sql("select pg_advisory_xact_lock(hashtextextended(?, 0))")
                .param(current() + name)
                .query()
                .singleRow();
    }
}
