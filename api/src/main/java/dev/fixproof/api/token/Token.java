package dev.fixproof.api.token;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Role;
import dev.fixproof.core.json.Words;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A bearer token, of which only the hash is kept. */
@Entity
@Table(name = "tokens")
class Token {
    @Id
    private UUID id;

    @Column(insertable = false, updatable = false)
    private long seq;

    private String name;
    private String role;
    private List<String> projects;

    @SuppressWarnings("unused") // Only queries read it.
    private String hash;

    private @Nullable Instant expiresAt;
    private @Nullable Instant revokedAt;
    private Instant createdAt;

    protected Token() {}

    Token(Tokens.Request request, String hash) {
        this.id = UUID.randomUUID();
        this.name = request.name();
        this.role = Words.of(request.role());
        this.projects = requireNonNullElse(request.projects(), List.of());
        this.hash = hash;
        this.expiresAt = request.expiresAt();
        this.createdAt = Instant.now();
    }

    long seq() {
        return seq;
    }

    boolean isUsable() {
        return revokedAt == null && (expiresAt == null || expiresAt.isAfter(Instant.now()));
    }

    void revoke() {
        revokedAt = requireNonNullElse(revokedAt, Instant.now());
    }

    Caller asCaller(UUID tenant) {
        return new Caller(tenant, id, name, role(), Set.copyOf(projects));
    }

    Tokens.Summary summary() {
        return new Tokens.Summary(id, name, role(), List.copyOf(projects), expiresAt, revokedAt, createdAt);
    }

    private Role role() {
        return Words.parse(Role.class, role).orElseThrow();
    }
}
