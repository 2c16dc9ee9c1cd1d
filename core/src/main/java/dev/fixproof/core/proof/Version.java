package dev.fixproof.core.proof;

import java.util.Objects;

/** The version of this Fixproof. */
public final class Version {
    /** From the jar's manifest, which classes that were never packaged lack. */
    public static final String CURRENT =
            Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unpackaged");

    private Version() {}
}
