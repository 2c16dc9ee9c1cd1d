package dev.fixproof.api.kitcheck;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.source.Sources;
import dev.fixproof.api.verification.Waiters;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Service;

/** Confirms that a finding is exploitable, and grades its kit, before anyone spends on a fix. */
@Service
public class KitChecks {
    private final KitCheckQueue queue;
    private final Tenancy tenancy;
    private final Findings findings;
    private final Sources sources;
    private final Waiters waiters;
    private final AuditLog audit;

    KitChecks(
            KitCheckQueue queue, Tenancy tenancy, Findings findings, Sources sources, Waiters waiters, AuditLog audit) {
        this.queue = queue;
        this.tenancy = tenancy;
        this.findings = findings;
        this.sources = sources;
        this.waiters = waiters;
        this.audit = audit;
    }

    /** Queues a check of the finding's current source and kit, and returns its id. */
    public UUID start(Caller caller, UUID findingId) {
        return tenancy.get(caller.tenant(), () -> {
            Finding finding = findings.lock(caller, Permission.ENGINEER, findingId);
            String source = sources.digestOf(finding).orElseThrow(() -> lacks(finding, "source"));
            if (finding.kitDigest() == null) {
                throw lacks(finding, "kit");
            }
            UUID id = queue.add(findingId, source, finding.kitDigest());
            audit.record(caller, "kit.checked", findingId, id.toString());
            return id;
        });
    }

    public KitCheck get(Caller caller, UUID id) {
        caller.require(Permission.READ_KITS);
        return tenancy.get(caller.tenant(), () -> queue.find(id).filter(check -> findings.find(check.findingId())
                        .filter(finding -> caller.sees(finding.project()))
                        .isPresent()))
                .orElseThrow(() -> Problem.notFound("kit check", id));
    }

    /** Completes the moment that the check ends, or else after the wait. */
    public CompletableFuture<KitCheck> await(Caller caller, UUID id, int seconds) {
        return waiters.await(id, seconds, () -> get(caller, id), KitCheck::hasEnded);
    }

    /** Newest first. */
    public Page<KitCheck> list(Caller caller, UUID findingId, Paging paging) {
        findings.get(caller, Permission.READ_KITS, findingId);
        return tenancy.get(caller.tenant(), () -> queue.page(findingId, paging));
    }

    private static Problem lacks(Finding finding, String part) {
        return new Problem(
                ProblemType.CONFLICT,
                "The finding has no %s yet. Upload one with PUT /api/v1/findings/%s/%s."
                        .formatted(part, finding.id(), part));
    }
}
