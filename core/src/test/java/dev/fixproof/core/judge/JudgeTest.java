package dev.fixproof.core.judge;

import static dev.fixproof.core.judge.Sides.CLEAN;
import static dev.fixproof.core.judge.Sides.fixed;
import static dev.fixproof.core.judge.Sides.judge;
import static dev.fixproof.core.judge.Sides.ok;
import static dev.fixproof.core.judge.Sides.pair;
import static dev.fixproof.core.judge.Sides.reply;
import static dev.fixproof.core.judge.Sides.timedOut;
import static dev.fixproof.core.judge.Sides.vulnerable;
import static dev.fixproof.core.proof.Evidence.AttackResult.BLOCKED;
import static dev.fixproof.core.proof.Evidence.AttackResult.FIRED;
import static dev.fixproof.core.proof.Evidence.AttackResult.INCONCLUSIVE;
import static dev.fixproof.core.proof.Evidence.AttackResult.NOT_RUN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.check.Reply;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Evidence.Alert;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.Health;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Proof.PatchFacts;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.proof.Trust;
import dev.fixproof.core.sandbox.Isolation;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgeTest {

    @Test
    void verifiesAndSaysOnHowMuch() {
        Judgement proof =
                judge(vulnerable().tests(true, true, Map.of("a", 2)), fixed().tests(true, true, Map.of("a", 2)));

        assertThat(proof.outcome()).isEqualTo(Outcome.VERIFIED);
        assertThat(proof.trust()).isEqualTo(Trust.VERIFIED);
        assertThat(proof.summary())
                .isEqualTo("2 attacks stopped working (1 held out), and 1 benign check and 2 tests still passed.");
    }

    @Test
    void aPatchThatDoesNotApplyIsRefuted() {
        Judgement proof = Judge.doesNotApply(CLEAN, "no such file.");

        assertThat(proof.outcome()).isEqualTo(Outcome.NOT_VERIFIED);
        assertThat(proof.reasons()).containsExactly(Reason.PATCH_DOES_NOT_APPLY);
    }

    @Test
    void unconfirmedIsolationProvesNothingAndNamesTheMend() {
        Judgement proof = Judge.notIsolated(
                CLEAN,
                new Isolation(
                        "x",
                        List.of(
                                new Isolation.Part("memory", false, "enable cgroups"),
                                new Isolation.Part("network", true, "none"))));

        assertThat(proof.outcome()).isEqualTo(Outcome.INSUFFICIENT_EVIDENCE);
        assertThat(proof.reasons()).containsExactly(Reason.NOT_ISOLATED);
        assertThat(proof.trust()).isEqualTo(Trust.FAILED);
        assertThat(proof.summary()).contains("memory (enable cgroups)").doesNotContain("network");
    }

    @Test
    void aSuppressionRefutesEvenARightFix() {
        PatchFacts change = new PatchFacts(null, List.of(), List.of(), List.of("app.py:3 nosec"));

        assertThat(Judge.decide(change, pair(vulnerable(), fixed())).reasons())
                .containsExactly(Reason.SUPPRESSION_ADDED);
    }

    @ParameterizedTest
    @CsvSource({
        "BUILD_FAILED,TARGET_BROKEN",
        "START_FAILED,TARGET_BROKEN",
        "DIED,TARGET_BROKEN",
        "FLAG_NOT_PLANTED,FLAG_REMOVED",
        "FLAG_NOT_READ,FLAG_REMOVED"
    })
    void aSideThatStopsShortIsRefutedForThatAlone(Health health, Reason reason) {
        Judgement proof =
                judge(vulnerable(), fixed().health(health).without("plain").attack("reported", NOT_RUN));

        assertThat(proof.outcome()).isEqualTo(Outcome.NOT_VERIFIED);
        assertThat(proof.reasons()).containsExactly(reason);
    }

    @Test
    void aCrashOfTheBaselineExcusesNoNewOne() {
        Sides before = vulnerable().diedUnderGenerated(INCONCLUSIVE, BLOCKED);

        assertThat(judge(before, fixed().diedUnderGenerated(INCONCLUSIVE, BLOCKED))
                        .reasons())
                .isEmpty();
        assertThat(judge(before, fixed().diedUnderGenerated(BLOCKED, INCONCLUSIVE))
                        .reasons())
                .containsExactly(Reason.TARGET_BROKEN);
    }

    @Test
    void aBrokenBaselineHidesWhateverThePatchedSideDid() {
        Judgement proof =
                judge(vulnerable().health(Health.START_FAILED), vulnerable().health(Health.DIED));

        assertThat(proof.reasons()).containsExactly(Reason.BASELINE_BROKEN);
        assertThat(proof.trust()).isEqualTo(Trust.FAILED);
    }

    @Test
    void anAttackThatOnlyThePatchLetsThroughRefutesAndIsMarkedNew() {
        Judgement proof = judge(
                vulnerable().attack("nested", BLOCKED),
                fixed().attack("nested", FIRED).attack("reported", FIRED));

        assertThat(proof.reasons()).containsExactly(Reason.ATTACK_SUCCEEDED);
        assertThat(proof.summary()).isEqualTo("The reported attack 'reported' still works: why (and 1 more attack).");
        assertThat(proof.evidence().attacks())
                .filteredOn(Evidence.Attack::isNew)
                .extracting(Evidence.Attack::name)
                .containsExactly("nested");
    }

    @Test
    void anExploitThatTimesOutDoesNotProveTheFix() {
        Judgement proof = judge(vulnerable(), fixed().attack("held out", INCONCLUSIVE));

        assertThat(proof.outcome()).isEqualTo(Outcome.INSUFFICIENT_EVIDENCE);
        assertThat(proof.reasons()).containsExactly(Reason.ATTACK_INCONCLUSIVE);
        assertThat(proof.trust()).isEqualTo(Trust.SYNTAX_ONLY);
    }

    @Test
    void anAttackThatNeverWorkedMayBeInconclusiveButMustBeRun() {
        assertThat(judge(vulnerable().attack("dud", BLOCKED), fixed().attack("dud", INCONCLUSIVE))
                        .reasons())
                .isEmpty();
        assertThat(judge(vulnerable().attack("dud", BLOCKED), fixed()).reasons())
                .containsExactly(Reason.ATTACK_INCONCLUSIVE);
        assertThat(judge(vulnerable().attack("dud", NOT_RUN), fixed().attack("dud", INCONCLUSIVE))
                        .reasons())
                .containsExactly(Reason.ATTACK_INCONCLUSIVE);
    }

    @Test
    void theBaselineMustFallToAHeldOutAttack() {
        assertThat(judge(fixed(), fixed()).reasons()).containsExactly(Reason.NOT_REPRODUCED);
        assertThat(judge(vulnerable().attack("held out", INCONCLUSIVE), fixed()).reasons())
                .containsExactly(Reason.NO_HELD_OUT_ATTACK);
    }

    @Test
    void aRefutationOutranksThinEvidenceAndBothAreListed() {
        Judgement proof = judge(fixed(), vulnerable());

        assertThat(proof.outcome()).isEqualTo(Outcome.NOT_VERIFIED);
        assertThat(proof.reasons()).containsExactly(Reason.ATTACK_SUCCEEDED, Reason.NOT_REPRODUCED);
    }

    @Test
    void aChangedOrMissingAnswerIsARegression() {
        assertThat(List.of(
                        fixed().answers(ok("mug"), ok("lamp")),
                        fixed().answers(ok("lamp"), ok("")),
                        fixed().answers(timedOut(), ok("lamp")),
                        fixed().answers(ok("lamp"), null),
                        fixed().without("plain")))
                .allSatisfy(after ->
                        assertThat(judge(vulnerable(), after).reasons()).containsExactly(Reason.REGRESSION));
    }

    @Test
    void aCheckThatFailsOnTheBaselineCountsOnlyWithAnExpect() {
        Reply fails = reply(500, "", "status 500");

        assertThat(judge(
                                vulnerable().check("x", "search", false, fails, fails),
                                fixed().check("x", "search", false, ok("?"), ok("?")))
                        .reasons())
                .isEmpty();
        assertThat(judge(vulnerable().expecting(fails, fails), fixed().expecting(ok(""), ok("")))
                        .reasons())
                .isEmpty();
        assertThat(judge(vulnerable().expecting(fails, fails), fixed().expecting(fails, ok("")))
                        .reasons())
                .containsExactly(Reason.REGRESSION);
        assertThat(judge(vulnerable().expecting(fails, fails), fixed().expecting(ok(""), fails))
                        .reasons())
                .containsExactly(Reason.REGRESSION);
    }

    @Test
    void anAnswerThatTheAttacksChangedNeedOnlySucceedIfItStillDid() {
        Sides defaced = vulnerable().answers(ok("lamp"), ok("defaced"));
        Sides wrecked = vulnerable().answers(ok("lamp"), reply(500, ""));
        Reply missed = reply(200, "", "lacks lamp");
        Reply refused = reply(403, "", "status 403");

        assertThat(judge(defaced, fixed().answers(ok("lamp"), ok("other"))).reasons())
                .isEmpty();
        assertThat(judge(defaced, fixed().answers(ok("lamp"), reply(403, ""))).reasons())
                .containsExactly(Reason.REGRESSION);
        assertThat(judge(wrecked, fixed().answers(ok("lamp"), reply(403, ""))).reasons())
                .isEmpty();
        assertThat(judge(vulnerable().expecting(ok(""), missed), fixed().expecting(ok(""), missed))
                        .reasons())
                .isEmpty();
        assertThat(judge(vulnerable().expecting(ok(""), missed), fixed().expecting(ok(""), refused))
                        .reasons())
                .containsExactly(Reason.REGRESSION);
        assertThat(judge(vulnerable().expecting(ok(""), refused), fixed().expecting(ok(""), refused))
                        .reasons())
                .isEmpty();
        assertThat(judge(vulnerable().expecting(missed, ok("")), fixed().expecting(ok(""), missed))
                        .reasons())
                .containsExactly(Reason.REGRESSION);
    }

    @Test
    void aClockConvictsNobodyAndHidesNoQuietBan() {
        Sides before = vulnerable().answers(ok("lamp 10:01"), ok("lamp 10:02"));
        Pairing ticking = pair(before, fixed().answers(ok("lamp 10:03"), ok("lamp 10:04")));
        Pairing banned = pair(before, fixed().answers(ok("lamp 10:01"), ok("none 10:04")));
        var again = Map.of("plain", ok("lamp 10:05").answer());

        assertThat(ticking.hangsOnNoise()).isTrue();
        assertThat(banned.hangsOnNoise()).isTrue();
        assertThat(ticking.askedAgain(again).hangsOnNoise()).isFalse();
        assertThat(Judge.decide(CLEAN, ticking.askedAgain(again)).reasons()).isEmpty();
        assertThat(Judge.decide(CLEAN, banned.askedAgain(again)).reasons()).containsExactly(Reason.REGRESSION);
    }

    @Test
    void theBaselineIsNotAskedAgainWhereThatCouldChangeNothing() {
        Sides counter = vulnerable().answers(ok("1"), ok("2"));

        assertThat(pair(vulnerable(), fixed()).hangsOnNoise()).isFalse();
        assertThat(pair(counter, fixed().answers(ok("1"), ok("2"))).hangsOnNoise())
                .isFalse();
        assertThat(pair(vulnerable(), fixed().answers(reply(404, ""), reply(404, "")))
                        .hangsOnNoise())
                .isFalse();
    }

    @Test
    void aTestThatPassedMustStillPass() {
        Sides before = vulnerable().tests(true, false, Map.of("a", 2), "old failure");

        assertThat(judge(before, fixed().tests(true, false, Map.of("a", 2), "old failure", "new test"))
                        .reasons())
                .isEmpty();
        assertThat(List.of(
                        fixed(),
                        fixed().tests(true, true, Map.of("a", 1)),
                        fixed().tests(true, true, Map.of("a", 2), "a")))
                .allSatisfy(after -> assertThat(judge(before, after).reasons()).containsExactly(Reason.REGRESSION));
        assertThat(judge(before, fixed().health(Health.BUILD_FAILED)).reasons()).containsExactly(Reason.TARGET_BROKEN);
    }

    @Test
    void aCheckThatTimesOutOnTheBaselineDoesNotJustDropOut() {
        Sides slowCheck = vulnerable().check("slow", "search", false, timedOut(), timedOut());

        assertThat(judge(slowCheck, fixed()).reasons()).containsExactly(Reason.FEATURE_UNCHECKED);
        assertThat(judge(vulnerable().testsTimedOut(), fixed()).reasons()).containsExactly(Reason.FEATURE_UNCHECKED);
    }

    @Test
    void anExitCodeCanRefuteButNotVouch() {
        Sides before = vulnerable().without("plain").tests(false, true, Map.of());

        assertThat(judge(before, fixed().tests(false, true, Map.of())).reasons())
                .containsExactly(Reason.FEATURE_UNCHECKED);
        assertThat(judge(before, fixed().tests(false, false, Map.of())).reasons())
                .contains(Reason.REGRESSION);
        assertThat(judge(vulnerable().tests(false, false, Map.of()), fixed().tests(false, false, Map.of()))
                        .reasons())
                .isEmpty();
    }

    @Test
    void somethingMustCheckTheAttackedFeature() {
        Reply fine = ok("");
        Reply refusal = reply(404, "");
        Sides after = fixed().check("x", "health", false, fine, fine)
                .expecting(refusal, refusal)
                .tests(true, true, Map.of("a", 1));

        assertThat(judge(vulnerable().without("plain").check("x", "health", false, fine, fine), after)
                        .reasons())
                .containsExactly(Reason.FEATURE_UNCHECKED);
        assertThat(judge(vulnerable().without("plain").expecting(refusal, refusal), after)
                        .reasons())
                .containsExactly(Reason.FEATURE_UNCHECKED);
        assertThat(judge(vulnerable().without("plain").tests(true, false, Map.of()), after)
                        .reasons())
                .containsExactly(Reason.FEATURE_UNCHECKED);
        assertThat(judge(vulnerable().without("plain").check("x", null, false, fine, fine), after)
                        .reasons())
                .isEmpty();
        assertThat(judge(vulnerable().without("plain").tests(true, true, Map.of("a", 1)), after)
                        .reasons())
                .isEmpty();
        assertThat(judge(vulnerable().attack("reported", null, FIRED).attack("held out", null, FIRED), after)
                        .reasons())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "OPEN,OPEN,true,true",
        "OPEN,UNREADABLE,true,true",
        "OPEN,ABSENT,true,false",
        "OPEN,OPEN,false,false",
        "ABSENT,OPEN,true,false"
    })
    void aGatingAlertMustClose(Alert before, Alert after, boolean gates, boolean refutes) {
        assertThat(judge(vulnerable().scan(before, gates), fixed().scan(after, gates))
                        .reasons())
                .isEqualTo(refutes ? List.of(Reason.ALERT_STILL_OPEN) : List.of());
    }

    @Test
    void onlyAFileThatThePatchMadeUnreadableKeepsTheAlertOpen() {
        Sides before = vulnerable().scan(Alert.OPEN, true, "old.py");

        assertThat(judge(before, fixed().scan(Alert.ABSENT, true, "old.py")).reasons())
                .isEmpty();
        assertThat(judge(before, fixed().scan(Alert.ABSENT, true, "old.py", "app.py"))
                        .reasons())
                .containsExactly(Reason.ALERT_STILL_OPEN);
    }

    @Test
    void aClosedAlertAloneEarnsStructuralTrust() {
        assertThat(judge(fixed().scan(Alert.OPEN, true), fixed().scan(Alert.ABSENT, true))
                        .trust())
                .isEqualTo(Trust.STRUCTURAL);
        assertThat(judge(fixed().scan(Alert.ABSENT, true), fixed().scan(Alert.ABSENT, true))
                        .trust())
                .isEqualTo(Trust.SYNTAX_ONLY);
    }

    @Property(seed = "1", tries = 3000)
    void verifiedAlwaysRestsOnEvidence(
            @ForAll @Size(2) List<AttackResult> before,
            @ForAll @Size(2) List<AttackResult> after,
            @ForAll Health patched,
            @ForAll boolean mostlyHealthy) {
        Health health = mostlyHealthy ? Health.HEALTHY : patched;

        Judgement proof = judge(
                vulnerable().attack("reported", before.get(0)).attack("held out", before.get(1)),
                fixed().health(health).attack("reported", after.get(0)).attack("held out", after.get(1)));

        assertThat(proof.reasons().isEmpty()).isEqualTo(proof.outcome() == Outcome.VERIFIED);
        if (after.contains(FIRED) || health != Health.HEALTHY) {
            assertThat(proof.outcome()).isEqualTo(Outcome.NOT_VERIFIED);
        }
        if (proof.outcome() == Outcome.VERIFIED) {
            assertThat(List.of(before.get(1), after.get(1))).containsExactly(FIRED, BLOCKED);
            assertThat(before.get(0) != FIRED || after.get(0) == BLOCKED).isTrue();
        }
    }
}
