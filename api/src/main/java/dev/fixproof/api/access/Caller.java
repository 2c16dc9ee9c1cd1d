package dev.fixproof.api.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.core.json.Words;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Who is asking: a token, a person, or a part of the service. Every feature checks its permissions against one.
 *
 * @param projects the only projects that it may see; empty for all
 */
public record Caller(UUID tenant, UUID id, String name, Role role, Set<String> projects) {
    private static final UUID NOBODY = new UUID(0, 0);

    public static final Caller OPERATOR = new Caller(NOBODY, NOBODY, "operator", Role.OPERATOR, Set.of());

    /** A part of the service acting for a tenant, bound by a role as anyone is. Its id follows from its name. */
    public static Caller service(UUID tenant, String name, Role role) {
        return new Caller(tenant, UUID.nameUUIDFromBytes(name.getBytes(UTF_8)), name, role, Set.of());
    }

    public boolean may(Permission permission) {
        return permission.roles().contains(role) && (permission != Permission.ADMINISTER || projects.isEmpty());
    }

    public void require(Permission permission) {
        if (may(permission)) {
            return;
        }
        String needed = permission.roles().stream().map(Words::of).collect(Collectors.joining(" or "));
        throw new Problem(
                ProblemType.FORBIDDEN,
                permission.roles().contains(role)
                        ? "This concerns the whole tenant, and you are limited to some of its projects."
                        : "This needs the role %s, and yours is %s.".formatted(needed, Words.of(role)));
    }

    public boolean sees(String project) {
        return projects.isEmpty() || projects.contains(project);
    }

    public void require(Permission permission, String project) {
        require(permission);
        if (!sees(project)) {
            throw Problem.notFound("project", project);
        }
    }
}
