package dev.fixproof.api.tenant;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;

@Entity
@Table(name = "tenants")
class Tenant {
    @Id
    private UUID id;

    @Column(insertable = false, updatable = false)
    private long seq;

    private String name;
    private Instant createdAt;

    protected Tenant() {}

    Tenant(UUID id, String name) {
        this.id = id;
        this.name = name;
        this.createdAt = Instant.now();
    }

    long seq() {
        return seq;
    }

    Tenants.Summary summary() {
        return new Tenants.Summary(id, name, createdAt);
    }
}
