package dev.fixproof.api.retention;

import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.job.Chore;
import dev.fixproof.api.quota.Quotas;
import dev.fixproof.core.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Forgets old evidence, and sources and kits that nothing needs any longer. Outcomes, patches and spend stay. */
@Component
class Retention implements Chore {
    private static final int BATCH = 100;
    private static final RowMapper<Old> ROWS = Rows.of(Old.class);

    @ConfigurationProperties("fixproof")
    record Settings(@DefaultValue("90d") Duration retention) {}

    record Old(UUID id, String proof) {}

    private final Settings settings;
    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Quotas quotas;

    Retention(Settings settings, Tenancy tenancy, JdbcClient jdbc, Quotas quotas) {
        this.settings = settings;
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.quotas = quotas;
    }

    @Override
    public void tidy(UUID tenant) {
        Instant cutOff = Instant.now().minus(settings.retention());
        int forgotten;
        do {
            forgotten = tenancy.get(tenant, () -> forgetEvidence(cutOff));
        } while (forgotten == BATCH);
        tenancy.run(tenant, () -> Sql.of("delete from kit_checks where ended_at < ?", cutOff)
                .on(jdbc)
                .update());
        tenancy.run(tenant, () -> Sql.of(
                        "update rechecks set report = null where ended_at < ? and report is not null", cutOff)
                .on(jdbc)
                .update());
        tenancy.run(tenant, () -> removeUnusedBlobs(cutOff));
    }

    /** Edited here and not in SQL, whose JSON functions refuse the escaped NULs that evidence may hold. */
    private int forgetEvidence(Instant cutOff) {
        List<Old> batch = Sql.of(
                        "select id, proof::text from verifications where has_evidence and ended_at < ? limit ?",
                        cutOff,
                        BATCH)
                .on(jdbc)
                .query(ROWS)
                .list();
        for (Old old : batch) {
            String without = Json.mapper()
                    .readTree(old.proof())
                    .asObject()
                    .putNull("evidence")
                    .toString();
            Sql.of("update verifications set proof = ?::json, has_evidence = false where id = ?", without, old.id())
                    .on(jdbc)
                    .update();
        }
        return batch.size();
    }

    /** A day's grace covers an upload that is stored and not yet attached. */
    private void removeUnusedBlobs(Instant cutOff) {
        long freed = Sql.of("""
                        with used as (
                            select source_digest as digest from projects
                            union select unnest(array[source_digest, kit_digest]) from findings
                                  where source_digest is not null or kit_digest is not null
                            union select unnest(array[source_digest, kit_digest]) from verifications
                                  where ended_at is null or ended_at >= ?),
                        removed as (
                            delete from blobs b
                            where stored_at < now() - interval '1 day' and not exists (select from used where used.digest = b.digest)
                            returning bytes)
                        select coalesce(sum(bytes), 0) from removed""", cutOff).on(jdbc).query(Long.class).single();
        if (freed > 0) {
            quotas.useStorage(-freed);
        }
    }
}
