package dev.fixproof.api.quota;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * A tenant's caps. The settings give the defaults, and the operator may set any of them for one tenant.
 *
 * @param concurrency proofs that run at once
 * @param queueLength proofs that are queued or running
 * @param requestsPerMinute counted by each web process
 * @param fixerAttempts patches that one fixer may try against one kit
 * @param kitSeconds for one command or request
 * @param images patterns of the images that this tenant's kits may use, besides those that all may
 */
@ConfigurationProperties("fixproof.quota")
public record Quota(
        @DefaultValue("4") @Schema(example = "8") int concurrency,
        @DefaultValue("5000") int queueLength,
        @DefaultValue("20480") long storageMb,
        @DefaultValue("30000") int requestsPerMinute,
        @DefaultValue("10") int fixerAttempts,
        @DefaultValue("4096") long kitMemoryMb,
        @DefaultValue("4") int kitCpus,
        @DefaultValue("2048") int kitPids,
        @DefaultValue("4096") long kitDiskMb,
        @DefaultValue("900") int kitSeconds,
        @DefaultValue List<String> images) {}
