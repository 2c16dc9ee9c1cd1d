package dev.fixproof.api.draft;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.FindingChanged;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.kit.Kits;
import dev.fixproof.api.model.Dossier;
import dev.fixproof.api.model.Models;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.source.Sources;
import dev.fixproof.core.family.Families;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.kit.Kit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** Has a model draft the checks of a kit that already says how to run the source and where the flag goes. */
@Service
public class KitDrafts {
    /**
     * What to draft from.
     *
     * @param files for the model to read besides the flagged one
     * @param force draft although a built-in family covers the finding's CWE
     */
    public record Options(@Nullable List<String> files, boolean force) {
        public static final Options DEFAULT = new Options(null, false);
    }

    private final Tenancy tenancy;
    private final Findings findings;
    private final Sources sources;
    private final Kits kits;
    private final Models models;
    private final DraftStore store;
    private final AuditLog audit;

    KitDrafts(
            Tenancy tenancy,
            Findings findings,
            Sources sources,
            Kits kits,
            Models models,
            DraftStore store,
            AuditLog audit) {
        this.tenancy = tenancy;
        this.findings = findings;
        this.sources = sources;
        this.kits = kits;
        this.models = models;
        this.store = store;
        this.audit = audit;
    }

    /** Starts a draft, or returns the one that is being made. Call it outside a transaction. */
    public KitDraft start(Caller caller, UUID findingId, Options options) {
        List<String> files = Dossier.files(options.files());
        Finding seen = findings.get(caller, Permission.ENGINEER, findingId);
        requireFrame(kits.of(caller.tenant(), seen).orElse(null));
        if (!options.force()
                && seen.cwe() != null
                && Families.forCwe(NumberUtils.toInt(seen.cwe().replace("CWE-", "")))
                        .isPresent()) {
            throw conflict(
                    "Built-in attacks cover %s: add a 'generate' entry to the kit, which costs nothing. If they don't fit, send 'force'."
                            .formatted(seen.cwe()));
        }
        return tenancy.get(caller.tenant(), () -> {
            models.requireConfigured();
            Finding finding = sources.pin(findings.lock(caller, Permission.ENGINEER, findingId), caller);
            if (finding.sourceDigest() == null) {
                throw conflict("The finding has no source yet. Upload one first.");
            }
            return store.latest(findingId)
                    .filter(draft -> draft.endedAt() == null)
                    .orElseGet(() -> {
                        audit.record(caller, "kit-draft.started", findingId, null);
                        return store.begin(finding, files);
                    });
        });
    }

    public Optional<KitDraft> latest(Caller caller, UUID findingId) {
        return tenancy.get(
                caller.tenant(),
                () -> store.latest(
                        findings.get(caller, Permission.READ_KITS, findingId).id()));
    }

    private static void requireFrame(@Nullable Kit kit) {
        if (kit == null || kit.flag() == null) {
            throw conflict(
                    "First upload a kit that says how to run the source and where the flag goes. It needs no checks.");
        }
        if (!Checks.NONE.fit(kit)) {
            throw conflict(
                    "A draft is appended to fixproof.yml, which must be UTF-8, have unindented keys, and have no 'drafted' section of a person's.");
        }
    }

    private static Problem conflict(String detail) {
        return new Problem(ProblemType.CONFLICT, detail);
    }

    @EventListener
    void on(FindingChanged event) {
        store.latest(event.finding().id())
                .filter(draft -> draft.endedAt() == null)
                .ifPresent(draft -> store.fail(draft, "The finding has a new " + Words.of(event.part()) + "."));
    }
}
