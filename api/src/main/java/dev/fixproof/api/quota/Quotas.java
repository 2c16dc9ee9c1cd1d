package dev.fixproof.api.quota;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Signals;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.core.json.Json;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.util.unit.DataSize;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Each tenant's caps, and how much storage it has used. */
@Service
public class Quotas {
    private static final String CHANGED = "quota-changed";

    private final Cache<UUID, Quota> known = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();
    private final Quota defaults;
    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Signals signals;
    private final AuditLog audit;

    Quotas(Quota defaults, Tenancy tenancy, JdbcClient jdbc, Signals signals, AuditLog audit) {
        this.defaults = defaults;
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.signals = signals;
        this.audit = audit;
        signals.listen(CHANGED, tenant -> known.invalidate(UUID.fromString(tenant)), known::invalidateAll);
    }

    public Quota of(UUID tenant) {
        // Not loaded under the cache's lock: its holder could wait for a connection that those behind it hold.
        Quota quota = known.getIfPresent(tenant);
        if (quota == null) {
            quota = stored(tenant).orElse(defaults);
            known.put(tenant, quota);
        }
        return quota;
    }

    Quota get(Caller operator, UUID tenant) {
        operator.require(Permission.OPERATE);
        return stored(tenant).orElseThrow(() -> Problem.notFound("tenant", tenant));
    }

    /** Replaces what is particular to the tenant. A cap that is left out follows the settings. */
    Quota set(Caller operator, UUID tenant, ObjectNode caps) {
        operator.require(Permission.OPERATE);
        check(caps);
        tenancy.run(tenant, () -> {
            if (Sql.of("update tenants set quotas = ?::json where id = ?", caps.toString(), tenant)
                            .on(jdbc)
                            .update()
                    == 0) {
                throw Problem.notFound("tenant", tenant);
            }
            audit.record(operator, "quotas.set", tenant, caps.toString());
            signals.send(CHANGED, tenant);
        });
        known.invalidate(tenant);
        return withDefaults(caps);
    }

    /** Counts bytes, or with a negative number frees them, in the transaction that stores or deletes them. */
    public void useStorage(long bytes) {
        long used = Sql.of("""
                        insert into storage (bytes) values (?)
                        on conflict (tenant_id) do update set bytes = storage.bytes + excluded.bytes returning bytes""", bytes).on(jdbc).query(Long.class).single();
        long cap = of(Tenancy.current()).storageMb();
        if (bytes > 0 && used > DataSize.ofMegabytes(cap).toBytes()) {
            throw new Problem(
                    ProblemType.STORAGE_FULL,
                    "This would take the tenant past its %d MB of storage. The operator can raise 'storageMb'."
                            .formatted(cap));
        }
    }

    long storageUsed(UUID tenant) {
        return tenancy.get(tenant, () -> jdbc.sql("select bytes from storage")
                .query(Long.class)
                .optional()
                .orElse(0L));
    }

    private Optional<Quota> stored(UUID tenant) {
        return Sql.of("select quotas::text from tenants where id = ?", tenant)
                .on(jdbc)
                .query(String.class)
                .optional()
                .map(caps -> withDefaults((ObjectNode) Json.mapper().readTree(caps)));
    }

    private Quota withDefaults(ObjectNode caps) {
        ObjectNode merged = Json.mapper().valueToTree(defaults);
        return Json.mapper().treeToValue(merged.setAll(caps), Quota.class);
    }

    private void check(ObjectNode caps) {
        ObjectNode model = Json.mapper().valueToTree(defaults);
        caps.forEachEntry((name, value) -> {
            if (!model.has(name)) {
                throw Problem.invalid(
                        "'%s' is not one of the caps: %s.".formatted(name, String.join(", ", model.propertyNames())));
            }
            if (model.get(name).isArray()) {
                if (!value.isArray() || !value.valueStream().allMatch(JsonNode::isString)) {
                    throw Problem.invalid("'%s' must be a list of patterns, such as [\"acme/*\"].".formatted(name));
                }
            } else {
                Input.range(name, value.isInt() ? value.intValue() : 0, 1, 1_000_000_000);
            }
        });
    }
}
