package dev.fixproof.api.index;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** How each fixer's patches have fared, as of now. */
@Service
class FixerIndex {
    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Entries entries;
    private final AuditLog audit;

    FixerIndex(Tenancy tenancy, JdbcClient jdbc, Entries entries, AuditLog audit) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.entries = entries;
        this.audit = audit;
    }

    List<Standing> standings(Caller caller, IndexQuery query) {
        caller.require(Permission.READ_RESULTS);
        return tenancy.get(caller.tenant(), () -> {
            String baseline = findBaseline().orElse(null);
            return entries.count(caller, query).entrySet().stream()
                    .map(row -> standing(row.getKey(), row.getValue(), baseline))
                    .sorted(Standing.ORDER)
                    .toList();
        });
    }

    Optional<String> baseline(Caller caller) {
        caller.require(Permission.ADMINISTER);
        return tenancy.get(caller.tenant(), this::findBaseline);
    }

    String setBaseline(Caller caller, @Nullable String name) {
        caller.require(Permission.ADMINISTER);
        String fixer = Input.text("fixer", name, 100);
        tenancy.run(caller.tenant(), () -> {
            if (!entries.has(fixer)) {
                throw Problem.invalid("No attempt carries the name '%s'. Spell it as the Index does.".formatted(fixer));
            }
            Sql.of("insert into index_baselines (fixer) values (?)", fixer)
                    .then("on conflict (tenant_id) do update set fixer = excluded.fixer")
                    .on(jdbc)
                    .update();
            audit.record(caller, "baseline.set", fixer, null);
        });
        return fixer;
    }

    void clearBaseline(Caller caller) {
        caller.require(Permission.ADMINISTER);
        tenancy.run(caller.tenant(), () -> jdbc.sql("delete from index_baselines returning fixer")
                .query(String.class)
                .optional()
                .ifPresent(fixer -> audit.record(caller, "baseline.cleared", fixer, null)));
    }

    private Optional<String> findBaseline() {
        return jdbc.sql("select fixer from index_baselines").query(String.class).optional();
    }

    private static Standing standing(Entries.Key key, Entries.Sides sides, @Nullable String baseline) {
        return new Standing(
                key.fixer(),
                key.group(),
                key.fixer().equals(baseline),
                sides.blind.figures(),
                sides.sighted.batches.isEmpty() ? null : sides.sighted.figures());
    }
}
