package dev.fixproof.api.access;

import java.util.EnumSet;
import java.util.Set;

/** What a caller may do, and the one table of which roles may do it. */
public enum Permission {
    /** Create, limit and delete tenants. */
    OPERATE,
    /** Learn who one is. */
    IDENTIFY,
    /** Tokens, people, integrations and the audit log. These span the tenant, so a caller limited to projects may not. */
    ADMINISTER,
    /** Set and withdraw verdicts. */
    DECIDE,
    /** Replace sources and kits, and run proofs again. */
    ENGINEER,
    /** Read kits and evidence: everything that is held out. */
    READ_KITS,
    /** Read everyone's attempts, verdicts and spend, without kit content. */
    READ_RESULTS,
    /** Read findings, sources, and the fixer's view of one's own attempts. */
    READ_FINDINGS,
    POST_FINDINGS,
    /** Submit patches and failures. */
    FIX;

    public Set<Role> roles() {
        return switch (this) {
            case OPERATE -> EnumSet.of(Role.OPERATOR);
            case IDENTIFY -> EnumSet.copyOf(Role.ofTenants());
            case ADMINISTER, DECIDE -> EnumSet.of(Role.ADMIN);
            case ENGINEER, READ_KITS -> EnumSet.of(Role.ADMIN, Role.ENGINEER);
            case READ_RESULTS -> EnumSet.of(Role.ADMIN, Role.ENGINEER, Role.VIEWER);
            case READ_FINDINGS -> EnumSet.of(Role.ADMIN, Role.ENGINEER, Role.VIEWER, Role.FIXER);
            case POST_FINDINGS -> EnumSet.of(Role.ADMIN, Role.ENGINEER, Role.SCANNER);
            case FIX -> EnumSet.of(Role.ADMIN, Role.ENGINEER, Role.FIXER);
        };
    }
}
