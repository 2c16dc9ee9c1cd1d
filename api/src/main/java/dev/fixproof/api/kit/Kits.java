package dev.fixproof.api.kit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.FindingChanged;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.KitReader;
import dev.fixproof.core.tree.Archives;
import dev.fixproof.core.tree.Tree;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Service;

/** Each finding's kit. */
@Service
public class Kits {
    public static final Archives.Limits LIMITS = new Archives.Limits(64L << 20, 256L << 20, 20_000);

    /** By the tree itself, which {@link Trees} hands out for one tenant and digest. */
    private final Cache<Tree, Kit> parsed = Caffeine.newBuilder()
            .maximumSize(200)
            .expireAfterAccess(Duration.ofMinutes(30))
            .build();

    private final Tenancy tenancy;
    private final Findings findings;
    private final Trees trees;
    private final KitPolicy policy;

    Kits(Tenancy tenancy, Findings findings, Trees trees, KitPolicy policy) {
        this.tenancy = tenancy;
        this.findings = findings;
        this.trees = trees;
        this.policy = policy;
    }

    /** Refuses a wrong kit with the message that the CLI would give. Call it outside a transaction. */
    public Trees.Stored put(Caller caller, UUID findingId, Tree files) {
        findings.get(caller, Permission.ENGINEER, findingId);
        policy.check(caller.tenant(), parsed.get(files, KitReader::read));
        Trees.Stored stored = trees.store(caller.tenant(), files);
        tenancy.run(
                caller.tenant(),
                () -> findings.replace(
                        findings.lock(caller, Permission.ENGINEER, findingId),
                        FindingChanged.Part.KIT,
                        stored.digest(),
                        caller));
        return stored;
    }

    public Kit get(Caller caller, UUID findingId) {
        return of(caller.tenant(), findings.get(caller, Permission.READ_KITS, findingId))
                .orElseThrow(() -> Problem.notFound("kit for finding", findingId));
    }

    /** Checks no permission: what comes of it reaches a fixer through {@code FixerView} alone. */
    public Optional<Kit> of(UUID tenant, Finding finding) {
        return Optional.ofNullable(finding.kitDigest()).map(digest -> load(tenant, digest));
    }

    /** A kit that is about to run, held again to the policy, which may have changed since its upload. */
    public Kit toRun(UUID tenant, String digest) {
        Kit kit = load(tenant, digest);
        policy.check(tenant, kit);
        return kit;
    }

    private Kit load(UUID tenant, String digest) {
        return parsed.get(trees.load(tenant, digest), KitReader::read);
    }
}
