package dev.fixproof.api.github;

import static java.util.Objects.requireNonNull;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.attestation.Attestations;
import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.fixer.FixerView;
import dev.fixproof.api.verification.Verification;
import dev.fixproof.api.verification.Verifications;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.kit.KitReader;
import dev.fixproof.core.patch.PatchResult;
import dev.fixproof.core.patch.Patches;
import dev.fixproof.core.summary.Markdown;
import dev.fixproof.core.summary.PublicSummary;
import dev.fixproof.core.tree.Tree;
import java.util.List;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Puts a verified patch on its branch, and opens or rewrites the draft. */
@Component
class Publisher {
    static final String FOREIGN_COMMIT = "Someone else has pushed to the branch, and what they pushed is not proven.";

    record Published(Repository.Pull remote, String base, String head) {}

    private final Tenancy tenancy;
    private final Findings findings;
    private final Verifications verifications;
    private final Attestations attestations;
    private final Trees trees;
    private final PullRequestStore store;

    Publisher(
            Tenancy tenancy,
            Findings findings,
            Verifications verifications,
            Attestations attestations,
            Trees trees,
            PullRequestStore store) {
        this.tenancy = tenancy;
        this.findings = findings;
        this.verifications = verifications;
        this.attestations = attestations;
        this.trees = trees;
        this.store = store;
    }

    Published publish(
            UUID tenant,
            PullRequest pull,
            Connection connection,
            Repository repository,
            Repository.@Nullable Pull open) {
        Caller self = Caller.service(tenant, "pull-requests", Role.ENGINEER);
        Finding finding = findings.get(self, pull.findingId());
        Kit kit = KitReader.read(trees.load(tenant, pull.kitDigest()));
        Tree source = FixerView.source(trees.load(tenant, pull.sourceDigest()), kit);
        if (!(Patches.apply(source, verifications.patch(self, pull.verificationId()))
                instanceof PatchResult.Applied applied)) {
            throw Setback.forGood("The patch no longer applies.");
        }
        String target = connection.branch() != null
                ? connection.branch()
                : finding.branch().isEmpty()
                        ? repository.defaultBranch()
                        : finding.branch().replaceFirst("^refs/heads/", "");
        List<Repository.Commit> candidates =
                pull.baseCommit() != null && pull.sourceDigest().equals(pull.publishedSource())
                        ? List.of(repository.commit(pull.baseCommit()))
                        : repository.latestCommits(target, ProvenCommit.COMMITS_SEARCHED);
        ProvenCommit base = ProvenCommit.among(candidates, repository, connection.directory(), source, kit);
        String tree = repository.createTree(base.commit().tree(), base.changes(source, applied));
        String head = push(tenant, pull, repository, base.commit().id(), tree);
        String body = describe(self, pull, finding, base.commit().id());
        if (open != null) {
            repository.describe(open, body);
        }
        return new Published(
                open != null ? open : repository.openDraft(pull.branch(), target, title(finding), body),
                base.commit().id(),
                head);
    }

    /** Only ever adds to the branch. Whatever was there before, its head then holds exactly the tree that was proven. */
    private String push(UUID tenant, PullRequest pull, Repository repository, String base, String tree) {
        String head = repository.head(pull.branch()).orElse(null);
        if (head != null && !pull.ownCommits().contains(head)) {
            throw Setback.forGood(FOREIGN_COMMIT);
        }
        if (head != null && repository.commit(head).tree().equals(tree)) {
            return head;
        }
        List<String> parents =
                head == null ? List.of(base) : base.equals(pull.baseCommit()) ? List.of(head) : List.of(head, base);
        String commit = repository.createCommit(
                "Fix a security finding\n\nFixproof-Finding: %s\nFixproof-Verification: %s\n"
                        .formatted(pull.findingId(), pull.verificationId()),
                tree,
                parents);
        tenancy.run(tenant, () -> store.noteOwn(pull, commit));
        if (head == null) {
            repository.createBranch(pull.branch(), commit);
        } else {
            repository.advanceBranch(pull.branch(), commit);
        }
        return commit;
    }

    /** A title can become a commit's message, where a scanner's words could mention people or close issues. */
    private static String title(Finding finding) {
        return "Fix: "
                + StringUtils.abbreviate(
                        StringUtils.normalizeSpace(finding.title().replaceAll("[@#\\p{Cntrl}]", " ")), 120);
    }

    private String describe(Caller self, PullRequest pull, Finding finding, String base) {
        Verification verification = verifications.get(self, pull.verificationId());
        return """
                %s
                Finding %s: %s. Patch by %s, proven on %s.

                Fixproof marks this ready once its checks are green, and never merges.

                <details><summary>Attestation</summary>

                Save it, and check it with `fixproof attest verify`.

                %s

                </details>
                """.formatted(
                PublicSummary.of("The patch", requireNonNull(verification.proof())),
                Markdown.code(finding.id().toString()),
                Markdown.code(finding.title()),
                Markdown.code(verification.fixer()),
                base,
                Markdown.block(Json.mapper().writeValueAsString(attestations.envelope(self, pull.verificationId()))));
    }
}
