package dev.fixproof.api.token;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Grant;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.project.Projects;
import dev.fixproof.api.secret.Secrets;
import dev.fixproof.core.json.Words;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Service;

/** Issues, lists, revokes and recognises tokens. A token names its tenant, so even its look-up runs under the policy. */
@Service
public class Tokens {
    private static final Pattern FORMAT = Pattern.compile("fxp_(\\p{XDigit}{16})(\\p{XDigit}{16})_[\\w-]{43}");
    private static final int MOST_PROJECTS = 1000;

    /**
     * What a new token may do.
     *
     * @param projects the only projects that it may see; leave it out for all
     */
    public record Request(
            @Schema(example = "patchbot") String name,
            @Schema(example = "fixer") Role role,
            @Nullable List<String> projects,
            @Nullable Instant expiresAt)
            implements Grant {
        public Request {
            name = Input.text("name", name, 100);
            if (!Role.ofTenants().contains(role == null ? Role.OPERATOR : role)) {
                throw Problem.invalid("'role' must be one of: admin, engineer, viewer, scanner, fixer.");
            }
            if (projects != null) {
                if (projects.size() > MOST_PROJECTS) {
                    throw Problem.invalid("'projects' may name at most %d.".formatted(MOST_PROJECTS));
                }
                projects = projects.stream().map(Projects::checkName).distinct().toList();
            }
        }
    }

    /** A token without its secret. */
    public record Summary(
            UUID id,
            String name,
            Role role,
            List<String> projects,
            @Nullable Instant expiresAt,
            @Nullable Instant revokedAt,
            Instant createdAt) {}

    /** A new token. This is the only time that its secret is seen. */
    public record Issued(Summary summary, String token) {}

    private final TokenStore store;
    private final Tenancy tenancy;
    private final Secrets secrets;
    private final AuditLog audit;

    Tokens(TokenStore store, Tenancy tenancy, Secrets secrets, AuditLog audit) {
        this.store = store;
        this.tenancy = tenancy;
        this.secrets = secrets;
        this.audit = audit;
    }

    public Issued issue(Caller caller, Request request) {
        caller.require(Permission.ADMINISTER);
        if (request.expiresAt() != null) {
            Instant now = Instant.now();
            if (request.expiresAt().isBefore(now) || request.expiresAt().isAfter(now.plus(Duration.ofDays(36_500)))) {
                throw Problem.invalid("'expiresAt' must lie in the next hundred years.");
            }
        }
        String secret = "fxp_" + caller.tenant().toString().replace("-", "") + "_" + secrets.generate();
        return tenancy.get(caller.tenant(), () -> {
            Summary token = store.saveAndFlush(new Token(request, DigestUtils.sha256Hex(secret)))
                    .summary();
            audit.record(caller, "token.issued", token.id(), token.name() + ", " + Words.of(token.role()));
            return new Issued(token, secret);
        });
    }

    public Page<Summary> list(Caller caller, Paging paging) {
        caller.require(Permission.ADMINISTER);
        long before = requireNonNullElse(paging.afterNumber(), Long.MAX_VALUE);
        return tenancy.get(caller.tenant(), () -> Page.of(
                        store.findBySeqLessThanOrderBySeqDesc(before, Limit.of(paging.size() + 1)),
                        paging,
                        token -> Long.toString(token.seq()))
                .map(Token::summary));
    }

    public void revoke(Caller caller, UUID id) {
        caller.require(Permission.ADMINISTER);
        tenancy.run(caller.tenant(), () -> {
            Token token = store.findById(id).orElseThrow(() -> Problem.notFound("token", id));
            token.revoke();
            audit.record(caller, "token.revoked", id, token.summary().name());
        });
    }

    /** The token as a caller, unless it is revoked or has expired. Needs a transaction. */
    public Optional<Caller> usable(UUID id) {
        return store.findById(id).filter(Token::isUsable).map(token -> token.asCaller(Tenancy.current()));
    }

    public Optional<Caller> authenticate(String secret) {
        Matcher parts = FORMAT.matcher(secret);
        if (!parts.matches()) {
            return Optional.empty();
        }
        UUID tenant =
                new UUID(HexFormat.fromHexDigitsToLong(parts.group(1)), HexFormat.fromHexDigitsToLong(parts.group(2)));
        return tenancy.get(tenant, () -> store.findByHash(DigestUtils.sha256Hex(secret))
                .filter(Token::isUsable)
                .map(token -> token.asCaller(tenant)));
    }
}
