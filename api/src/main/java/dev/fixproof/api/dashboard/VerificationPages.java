package dev.fixproof.api.dashboard;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.attestation.Attestations;
import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.page.Html;
import dev.fixproof.api.page.Redirect;
import dev.fixproof.api.project.Projects;
import dev.fixproof.api.verification.Verification;
import dev.fixproof.api.verification.VerificationQuery;
import dev.fixproof.api.verification.Verifications;
import dev.fixproof.core.proof.Proof;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.UUID;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.View;

/** A verification comes without its proof to whoever may not read kits, so these pages have nothing to hide. */
@Controller
@RequestMapping("/verifications")
class VerificationPages {
    private final Verifications verifications;
    private final Findings findings;
    private final Projects projects;
    private final Attestations attestations;

    VerificationPages(Verifications verifications, Findings findings, Projects projects, Attestations attestations) {
        this.verifications = verifications;
        this.findings = findings;
        this.projects = projects;
        this.attestations = attestations;
    }

    @GetMapping
    @Allowed(Permission.READ_FINDINGS)
    View list(Caller caller, VerificationQuery query, Paging paging) {
        Page<Verification> page = verifications.list(caller, query, paging);
        return Html.page("verification/list")
                .with("page", page)
                .with(
                        "findings",
                        findings.byId(
                                caller,
                                page.items().stream()
                                        .map(Verification::findingId)
                                        .toList()))
                .with("projects", projects.list(caller, Paging.LARGEST));
    }

    @GetMapping("/{id}")
    @Allowed(Permission.READ_FINDINGS)
    View show(Caller caller, @PathVariable UUID id) {
        Verification verification = verifications.get(caller, id);
        Proof proof = verification.proof();
        return Html.page("verification/show")
                .with("verification", verification)
                .with("finding", findings.get(caller, verification.findingId()))
                .with("grid", proof == null || proof.evidence() == null ? null : Grid.of(proof.evidence()))
                .with("patch", Listing.ofPatch(verifications.patch(caller, id)));
    }

    /** What the page of a running proof asks for, until it is told to load again. */
    @GetMapping("/{id}/progress")
    @Allowed(Permission.READ_FINDINGS)
    View progress(Caller caller, @PathVariable UUID id) {
        Verification verification = verifications.get(caller, id);
        return verification.hasEnded()
                ? pageOf(id)
                : Html.fragment("verification/progress").with("verification", verification);
    }

    @GetMapping("/{id}/patch")
    @Allowed(Permission.READ_FINDINGS)
    ResponseEntity<byte[]> patch(Caller caller, @PathVariable UUID id) {
        return Download.of(id + ".patch", verifications.patch(caller, id));
    }

    @GetMapping("/{id}/json")
    @Allowed(Permission.READ_FINDINGS)
    ResponseEntity<byte[]> json(Caller caller, @PathVariable UUID id) {
        return Download.json(id + ".json", verifications.get(caller, id));
    }

    @GetMapping("/{id}/attestation")
    @Allowed(Permission.READ_FINDINGS)
    ResponseEntity<byte[]> attestation(Caller caller, @PathVariable UUID id) {
        return Download.json(id + ".dsse.json", attestations.envelope(caller, id));
    }

    @GetMapping("/{id}/bundle")
    @Allowed(Permission.READ_KITS)
    void bundle(Caller caller, @PathVariable UUID id, HttpServletResponse response) throws IOException {
        Trees.send(attestations.bundle(caller, id).files(), "bundle", response);
    }

    @PostMapping("/{id}/cancel")
    @Allowed(Permission.FIX)
    View cancel(Caller caller, @PathVariable UUID id) {
        return pageOf(verifications.cancel(caller, id).id());
    }

    @PostMapping("/{id}/rerun")
    @Allowed(Permission.ENGINEER)
    View rerun(Caller caller, @PathVariable UUID id) {
        return pageOf(verifications.rerun(caller, id));
    }

    static Redirect pageOf(UUID verification) {
        return Redirect.to("/verifications/" + verification);
    }
}
