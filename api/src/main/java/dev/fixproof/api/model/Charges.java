package dev.fixproof.api.model;

import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The ledger that budgets are held to. A call reserves the most that it could use before it is made, under the tenant's
 * lock, so that calls made at once can't pass a limit together. Every method needs a transaction.
 */
@Component
class Charges {
    private static final RowMapper<Budget.Use> USE = Rows.of(Budget.Use.class);

    /** Why a call may not be made: for now, while others' reservations stand, or for good. */
    record Refusal(String limit, boolean forNow) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Duration longestCall;

    Charges(Tenancy tenancy, JdbcClient jdbc, ModelSettings settings) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.longestCall = settings.timeout().multipliedBy(2).plusMinutes(1);
    }

    Optional<Refusal> reserve(UUID call, UUID finding, Budget.Use most, Budget budget) {
        tenancy.lock("model-charges");
        Optional<String> passed =
                budget.passedBy(of(finding, true).plus(most), thisMonth(true).plus(most));
        if (passed.isPresent()) {
            Optional<String> forGood = budget.passedBy(
                    of(finding, false).plus(most), thisMonth(false).plus(most));
            return Optional.of(new Refusal(forGood.orElse(passed.get()), forGood.isEmpty()));
        }
        Sql.of(
                        "insert into model_charges (id, finding_id, tokens, usd) values (?, ?, ?, ?)",
                        call,
                        finding,
                        most.tokens(),
                        most.usd())
                .on(jdbc)
                .update();
        return Optional.empty();
    }

    boolean exists(UUID call) {
        return Sql.of("select exists (select from model_charges where id = ?)", call)
                .on(jdbc)
                .query(Boolean.class)
                .single();
    }

    /** Replaces the reservation with what was used, if that is known. */
    void settle(UUID call, Budget.@Nullable Use used, boolean againstFinding) {
        Sql.of("""
                update model_charges set settled = true, against_finding = ?,
                    tokens = coalesce(?::bigint, tokens), usd = coalesce(?::numeric, usd) where id = ?""", againstFinding, used == null ? null : used.tokens(), used == null ? null : used.usd(), call)
                .on(jdbc)
                .update();
    }

    Budget.Use thisMonth(boolean withReserved) {
        return total(withReserved)
                .then("and created_at >= date_trunc('month', now(), 'UTC')")
                .on(jdbc)
                .query(USE)
                .single();
    }

    private Budget.Use of(UUID finding, boolean withReserved) {
        return total(withReserved)
                .then("and finding_id = ? and against_finding", finding)
                .on(jdbc)
                .query(USE)
                .single();
    }

    /** A reservation that has outlived any call belongs to a dead worker, and will never shrink. */
    private Sql total(boolean withReserved) {
        return Sql.of("""
                select coalesce(sum(tokens), 0)::bigint as tokens, coalesce(sum(usd), 0) as usd
                from model_charges where (? or settled or created_at < ?)""", withReserved, Instant.now().minus(longestCall));
    }
}
