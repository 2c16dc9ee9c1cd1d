package dev.fixproof.api.project;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A code base. It exists from its first use.
 *
 * @param sourceDigest its default source, which a finding pins on its first attempt
 */
public record Project(String name, @Nullable String sourceDigest, Instant createdAt) {}
