package dev.fixproof.api.tenant;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.token.Tokens;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Service;

/** What the operator does: create, list and delete tenants. Nothing here reads a tenant's data. */
@Service
public class Tenants {
    private static final Logger log = LoggerFactory.getLogger(Tenants.class);

    /** A tenant, as the operator sees it. */
    public record Summary(UUID id, String name, Instant createdAt) {}

    private final TenantStore store;
    private final Tenancy tenancy;
    private final Tokens tokens;
    private final AuditLog audit;

    Tenants(TenantStore store, Tenancy tenancy, Tokens tokens, AuditLog audit) {
        this.store = store;
        this.tenancy = tenancy;
        this.tokens = tokens;
        this.audit = audit;
    }

    /** Returns the tenant's first admin token. */
    String create(Caller operator, UUID id, String name) {
        operator.require(Permission.OPERATE);
        return tenancy.get(id, () -> {
            // The id may follow from a key that is no longer remembered, and saving would take that tenant over.
            if (store.existsById(id)) {
                throw new Problem(
                        ProblemType.IDEMPOTENCY_KEY_REUSED,
                        "This Idempotency-Key has made a tenant already. Send a new one.");
            }
            store.saveAndFlush(new Tenant(id, name));
            audit.record(operator, "tenant.created", id, name);
            Caller founder = Caller.service(id, operator.name(), Role.ADMIN);
            return tokens.issue(founder, new Tokens.Request("admin", Role.ADMIN, null, null))
                    .token();
        });
    }

    /** The caller's own tenant. */
    public Summary of(Caller caller) {
        return store.findById(caller.tenant())
                .orElseThrow(() -> Problem.notFound("tenant", caller.tenant()))
                .summary();
    }

    Page<Summary> list(Caller operator, Paging paging) {
        operator.require(Permission.OPERATE);
        List<Tenant> rows = store.findBySeqGreaterThanOrderBySeq(
                requireNonNullElse(paging.afterNumber(), 0L), Limit.of(paging.size() + 1));
        return Page.of(rows, paging, tenant -> Long.toString(tenant.seq())).map(Tenant::summary);
    }

    /** Foreign keys take every row of the tenant with it. Its queued jobs then find nothing to do. */
    void delete(Caller operator, UUID id) {
        operator.require(Permission.OPERATE);
        tenancy.run(id, () -> store.delete(store.findById(id).orElseThrow(() -> Problem.notFound("tenant", id))));
        log.info("The operator deleted tenant {}", id);
    }
}
