package dev.fixproof.api.access;

import java.util.List;

/** What a token or a person is to a tenant. {@link Permission} says what each may do. */
public enum Role {
    ADMIN,
    ENGINEER,
    VIEWER,
    SCANNER,
    FIXER,
    /** Whoever runs the service. It belongs to no tenant, and no tenant can grant it. */
    OPERATOR;

    public static List<Role> ofTenants() {
        return List.of(ADMIN, ENGINEER, VIEWER, SCANNER, FIXER);
    }
}
