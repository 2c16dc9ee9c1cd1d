package dev.fixproof.api.person;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.database.Rows;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;

/**
 * Someone who may sign in to a tenant's dashboard.
 *
 * @param projects the only projects that they may see; empty for all
 * @param invitationExpiresAt null unless an invitation is outstanding
 * @param signedInAt null until they first have
 */
public record Person(
        UUID id,
        String email,
        Role role,
        List<String> projects,
        @Nullable Instant invitationExpiresAt,
        @Nullable Instant signedInAt,
        Instant createdAt) {

    static final RowMapper<Person> ROWS = Rows.of(Person.class);

    /** They go by their address, which an admin chose, so nobody can act under another's name. */
    Caller asCaller(UUID tenant) {
        return new Caller(tenant, id, email, role, Set.copyOf(projects));
    }
}
