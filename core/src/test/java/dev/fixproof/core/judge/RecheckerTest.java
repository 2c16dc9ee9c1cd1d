package dev.fixproof.core.judge;

import static dev.fixproof.core.judge.Sides.fixed;
import static dev.fixproof.core.judge.Sides.ok;
import static dev.fixproof.core.judge.Sides.reply;
import static dev.fixproof.core.judge.Sides.timedOut;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.proof.DependencyAudit;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.Health;
import dev.fixproof.core.proof.Recheck.Result;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecheckerTest {

    @Test
    void blockedAttacksBesideAWorkingFeatureAreStillFixed() {
        assertThat(result(fixed().check("absent", "search", false, reply(404, ""), reply(404, "")), null))
                .isEqualTo(Result.STILL_FIXED);
    }

    @Test
    void anAttackThatFiresOpensTheHoleWhateverElseWentWrong() {
        assertThat(result(fixed().attack("held out", AttackResult.FIRED).health(Health.DIED), null))
                .isEqualTo(Result.OPEN);
    }

    @Test
    void noDoubtIsEverStillFixed() {
        assertThat(List.of(
                        fixed().health(Health.START_FAILED),
                        fixed().without("plain"),
                        fixed().attack("held out", AttackResult.INCONCLUSIVE),
                        fixed().attack("held out", AttackResult.NOT_RUN),
                        fixed().without("held out").without("reported"),
                        fixed().answers(ok(""), reply(403, "")),
                        fixed().answers(reply(404, ""), reply(404, "")).check("x", "health", false, ok(""), ok("")),
                        fixed().check("x", "search", false, reply(500, ""), reply(500, "")),
                        fixed().check("x", "search", false, timedOut(), timedOut()),
                        fixed().expecting(reply(200, "", "lacks lamp"), ok(""))))
                .allSatisfy(side -> assertThat(result(side, null)).isEqualTo(Result.UNKNOWN));
    }

    @Test
    void aDependencyGoesByItsVersion() {
        Sides noAttacks = fixed().without("held out").without("reported");

        assertThat(result(noAttacks, audit(false))).isEqualTo(Result.STILL_FIXED);
        assertThat(result(noAttacks, audit(true))).isEqualTo(Result.OPEN);
        assertThat(result(noAttacks, audit(false, "no lockfile"))).isEqualTo(Result.UNKNOWN);
    }

    private static DependencyAudit audit(boolean vulnerable, String... unresolved) {
        var copies = List.of(new DependencyAudit.Copy("package-lock.json", "a", "1.0", vulnerable));
        return new DependencyAudit(
                "pkg:npm/a", List.of(), copies, copies, List.of(), List.of(), List.of(unresolved), false);
    }

    private static Result result(Sides side, DependencyAudit dependency) {
        return Rechecker.decide(side.build(), dependency, 0).result();
    }
}
