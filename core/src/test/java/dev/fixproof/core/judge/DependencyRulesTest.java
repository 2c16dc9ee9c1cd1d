package dev.fixproof.core.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.proof.DependencyAudit.Copy;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof.Method;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.proof.Trust;
import java.util.List;
import org.junit.jupiter.api.Test;

class DependencyRulesTest {
    private static final List<Copy> OLD = List.of(new Copy("yarn.lock", "lib", "1.2.0", true));
    private static final List<Copy> NEW = List.of(new Copy("yarn.lock", "lib", "1.2.6", false));
    private static final List<String> NONE = List.of();
    private static final List<String> ONE = List.of("why");
    private static final DependencyAudit BUMP = audit(OLD, NEW, NONE, NONE, NONE);

    private static DependencyAudit audit(
            List<Copy> before, List<Copy> after, List<String> down, List<String> inconsistent, List<String> open) {
        return new DependencyAudit("pkg:npm/lib", List.of("1.2.6"), before, after, down, inconsistent, open, false);
    }

    private static Sides working() {
        return new Sides().answers(Sides.ok("lamp"), Sides.ok("lamp"));
    }

    private static Judgement byLockfile(DependencyAudit audit, Sides before, Sides after) {
        return Judge.decide(Sides.CLEAN, Sides.pair(before, after), audit, Method.LOCKFILE);
    }

    private static Judgement byLockfile(DependencyAudit audit) {
        return byLockfile(audit, working(), working());
    }

    private static Judgement byReplay(DependencyAudit audit, Sides before, Sides after) {
        return Judge.decide(Sides.CLEAN, Sides.pair(before, after), audit, Method.REPLAY);
    }

    @Test
    void aBumpOrARemovalWithNoAttackIsVerifiedOnStructuralTrust() {
        assertThat(byLockfile(BUMP).outcome()).isEqualTo(Outcome.VERIFIED);
        assertThat(byLockfile(BUMP).trust()).isEqualTo(Trust.STRUCTURAL);
        assertThat(byLockfile(BUMP).summary()).contains("from 1.2.0 to 1.2.6", "No attack was replayed");
        assertThat(byLockfile(audit(OLD, List.of(), NONE, NONE, NONE)).summary())
                .contains("is removed");
    }

    @Test
    void eachFindingOfTheAuditHasItsReason() {
        Judgement refuted = byLockfile(audit(OLD, OLD, ONE, ONE, NONE));
        assertThat(refuted.outcome()).isEqualTo(Outcome.NOT_VERIFIED);
        assertThat(refuted.reasons())
                .containsExactly(
                        Reason.DEPENDENCY_STILL_VULNERABLE, Reason.DEPENDENCY_DOWNGRADED, Reason.LOCKFILE_INCONSISTENT);

        Judgement unsure = byLockfile(audit(NEW, NEW, NONE, NONE, ONE));
        assertThat(unsure.outcome()).isEqualTo(Outcome.INSUFFICIENT_EVIDENCE);
        assertThat(unsure.reasons()).containsExactly(Reason.NOT_REPRODUCED, Reason.DEPENDENCY_UNRESOLVED);
    }

    @Test
    void aBumpStillNeedsFeatureChecksThatPass() {
        Sides broken = new Sides().answers(Sides.reply(500, "no"), Sides.reply(500, "no"));
        assertThat(byLockfile(BUMP, new Sides(), new Sides()).reasons()).containsExactly(Reason.FEATURE_UNCHECKED);
        assertThat(byLockfile(BUMP, working(), broken).reasons()).containsExactly(Reason.REGRESSION);
    }

    @Test
    void withAttacksTheWholeContractAppliesAsWell() {
        assertThat(byReplay(BUMP, Sides.vulnerable(), Sides.fixed()).trust()).isEqualTo(Trust.VERIFIED);
        assertThat(byReplay(BUMP, Sides.vulnerable(), Sides.vulnerable()).reasons())
                .containsExactly(Reason.ATTACK_SUCCEEDED);
        assertThat(byReplay(BUMP, Sides.fixed(), Sides.fixed()).reasons()).containsExactly(Reason.NOT_REPRODUCED);
        assertThat(byReplay(audit(OLD, OLD, NONE, NONE, NONE), Sides.vulnerable(), Sides.fixed())
                        .reasons())
                .containsExactly(Reason.DEPENDENCY_STILL_VULNERABLE);
    }
}
