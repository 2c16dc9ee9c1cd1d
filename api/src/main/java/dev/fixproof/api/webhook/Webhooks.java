package dev.fixproof.api.webhook;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.project.Projects;
import dev.fixproof.api.report.ImportOptions;
import dev.fixproof.api.secret.Secrets;
import dev.fixproof.api.signing.StandardWebhooks;
import dev.fixproof.core.json.Words;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** A tenant's inbound webhooks, their secrets and their deliveries. */
@Service
public class Webhooks {
    private static final String PURPOSE = "inbound-webhook";
    private static final int SHORTEST_SECRET = 15;
    private static final int DAY_SECONDS = 86_400;
    private static final RowMapper<Webhook> ROWS = Rows.of(Webhook.class);

    /** A webhook to make. Without a secret, it gets a random one. */
    public record Request(
            @Schema(example = "github") Vendor vendor,
            @Schema(example = "shop") String project,
            @Nullable String name,
            @Nullable String branch,
            @Nullable String secret) {}

    /** A new secret, random unless given, and how long the old one goes on working: a day unless given. */
    public record Rotation(
            @Nullable String secret,
            @Schema(example = "3600") @Nullable Integer graceSeconds) {}

    /** A webhook with its secret, which is shown this once. */
    public record WithSecret(
            @JsonUnwrapped Webhook webhook, @Nullable String secret) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Secrets secrets;
    private final AuditLog audit;
    private final DeliveryLog log;

    Webhooks(Tenancy tenancy, JdbcClient jdbc, Secrets secrets, AuditLog audit, DeliveryLog log) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.secrets = secrets;
        this.audit = audit;
        this.log = log;
    }

    public WithSecret create(Caller caller, Request request) {
        caller.require(Permission.ADMINISTER);
        Vendor vendor = Input.required("vendor", request.vendor());
        String project = Projects.checkName(Input.required("project", request.project()));
        String name = requireNonNullElse(Input.optionalText("name", request.name(), 100), Words.of(vendor));
        String branch = new ImportOptions(request.branch(), null, null).branch();
        String secret = checked(vendor, request.secret());
        return tenancy.get(caller.tenant(), () -> {
            Webhook webhook = Sql.of(
                            """
                    insert into webhooks (id, name, vendor, project, branch, sealed_secret)
                    values (?, ?, ?, ?, ?, ?) returning *""",
                            UUID.randomUUID(),
                            name,
                            vendor,
                            project,
                            branch,
                            secrets.seal(caller.tenant(), PURPOSE, secret))
                    .on(jdbc)
                    .query(ROWS)
                    .single();
            audit.record(caller, "webhook.created", webhook.id(), Words.of(vendor) + " for " + project);
            return new WithSecret(webhook, secret);
        });
    }

    public WithSecret rotate(Caller caller, UUID id, Rotation rotation) {
        String secret = checked(get(caller, id).vendor(), rotation.secret());
        Input.range("graceSeconds", rotation.graceSeconds(), 0, 7 * DAY_SECONDS);
        int grace = requireNonNullElse(rotation.graceSeconds(), DAY_SECONDS);
        return tenancy.get(caller.tenant(), () -> {
            Webhook webhook = Sql.of("""
                    update webhooks set sealed_old_secret = sealed_secret, sealed_secret = ?,
                                        old_secret_expires_at = now() + make_interval(secs => ?)
                    where id = ? returning *""", secrets.seal(caller.tenant(), PURPOSE, secret), grace, id)
                    .on(jdbc)
                    .query(ROWS)
                    .optional()
                    .orElseThrow(() -> Problem.notFound("webhook", id));
            audit.record(caller, "webhook.rotated", id, null);
            return new WithSecret(webhook, secret);
        });
    }

    public void delete(Caller caller, UUID id) {
        caller.require(Permission.ADMINISTER);
        tenancy.run(caller.tenant(), () -> {
            if (Sql.of("delete from webhooks where id = ?", id).on(jdbc).update() == 0) {
                throw Problem.notFound("webhook", id);
            }
            audit.record(caller, "webhook.deleted", id, null);
        });
    }

    public Webhook get(Caller caller, UUID id) {
        caller.require(Permission.ADMINISTER);
        return find(caller.tenant(), id).orElseThrow(() -> Problem.notFound("webhook", id));
    }

    public Page<Webhook> list(Caller caller, Paging paging) {
        caller.require(Permission.ADMINISTER);
        return tenancy.get(caller.tenant(), () -> Sql.of("select * from webhooks where true")
                .newestFirst(jdbc, ROWS, paging, "seq", Webhook::seq));
    }

    public Page<Delivery> deliveries(Caller caller, UUID id, Delivery.@Nullable Status status, Paging paging) {
        Webhook webhook = get(caller, id);
        return tenancy.get(caller.tenant(), () -> log.list(webhook.id(), status, paging));
    }

    Optional<Webhook> find(UUID tenant, UUID id) {
        return tenancy.get(tenant, () -> Sql.of("select * from webhooks where id = ?", id)
                .on(jdbc)
                .query(ROWS)
                .optional());
    }

    /** The secrets that a delivery may be signed with now. */
    List<String> secretsOf(Webhook webhook) {
        return tenancy.get(webhook.tenantId(), () -> Sql.of("""
                select sealed_secret from webhooks where id = ?
                union all select sealed_old_secret from webhooks where id = ? and old_secret_expires_at > now()""", webhook.id(), webhook.id())
                .on(jdbc)
                .query((row, number) -> secrets.open(webhook.tenantId(), PURPOSE, row.getString(1)))
                .list());
    }

    private static String checked(Vendor vendor, @Nullable String given) {
        String secret = Input.optionalText("secret", given, 500);
        if (secret == null) {
            return StandardWebhooks.newSecret();
        }
        if (secret.length() < SHORTEST_SECRET) {
            throw Problem.invalid("'secret' needs at least 15 characters. Leave it out to get a random one.");
        }
        if (vendor == Vendor.STANDARD && !StandardWebhooks.isSecret(secret)) {
            throw Problem.invalid("A Standard Webhooks 'secret' is whsec_ and then a key of 24 to 64 bytes in base64.");
        }
        return secret;
    }
}
