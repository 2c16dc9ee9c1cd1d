package dev.fixproof.api.dashboard;

import dev.fixproof.api.attempt.Attempt;
import dev.fixproof.api.autofix.Autofix;
import dev.fixproof.api.event.Subscription;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.github.PullRequest;
import dev.fixproof.api.kitcheck.KitCheck;
import dev.fixproof.api.page.Badge;
import dev.fixproof.api.page.Show;
import dev.fixproof.api.page.Tone;
import dev.fixproof.api.verification.Verification;
import dev.fixproof.api.webhook.Vendor;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.proof.Evidence;
import dev.fixproof.core.proof.Outcome;
import dev.fixproof.core.proof.Trust;
import org.jspecify.annotations.Nullable;

/** The one wording and tone of each state, on every page. */
public final class Badges {
    private static final Badge NOT_RUN = Tone.PLAIN.saying("Not run");

    private Badges() {}

    public static Badge verdict(Finding.@Nullable Verdict verdict, Finding.@Nullable Decision decision) {
        if (verdict == null) {
            return Tone.PLAIN.saying("No verdict");
        }
        return switch (verdict) {
            case FIXABLE -> Tone.GOOD.saying("Fixable");
            case NOT_FIXABLE -> Tone.WARN.saying("Not fixable");
            case ADMIN_SET -> Tone.INFO.saying("Admin: " + Show.word(decision));
        };
    }

    public static Badge of(Verification verification) {
        return run(verification.status(), verification.outcome(), verification.trust());
    }

    public static Badge of(Attempt attempt) {
        return switch (attempt.kind()) {
            case PATCH -> run(attempt.status(), attempt.outcome(), attempt.trust());
            case FAILURE -> Tone.WARN.saying("Gave up");
            case NO_RESULT -> Tone.PLAIN.saying("No result");
        };
    }

    public static Badge of(Outcome outcome) {
        return switch (outcome) {
            case VERIFIED -> Tone.GOOD.saying("Verified");
            case NOT_VERIFIED -> Tone.BAD.saying("Not verified");
            case INSUFFICIENT_EVIDENCE -> Tone.WARN.saying("Insufficient evidence");
            case ERROR -> Tone.PLAIN.saying("Error");
        };
    }

    public static Badge of(@Nullable KitCheck check) {
        if (check == null) {
            return Tone.PLAIN.saying("Not confirmed");
        }
        if (check.result() == null) {
            return check.hasEnded() ? Tone.PLAIN.saying("The check failed to run") : Tone.BUSY.saying("Confirming");
        }
        return check.result().exploitable() ? Tone.INFO.saying("Exploitable") : Tone.WARN.saying("Not reproduced");
    }

    public static Badge of(@Nullable Autofix autofix) {
        if (autofix == null) {
            return Tone.PLAIN.saying("No autofix yet");
        }
        return switch (autofix.status()) {
            case CONFIRMING -> Tone.BUSY.saying("Autofix is confirming");
            case ASKING -> Tone.BUSY.saying("Asking the model");
            case PROVING -> Tone.BUSY.saying("Proving its patch");
            case FIXED -> Tone.GOOD.saying("Autofixed");
            case NOT_FIXABLE -> Tone.WARN.saying("The model gave up");
            case NEEDS_PERSON -> Tone.WARN.saying("Autofix needs a person");
            case CANCELLED -> Tone.PLAIN.saying("Autofix was stopped");
        };
    }

    public static Badge of(PullRequest request) {
        return switch (request.status()) {
            case PUBLISHING, CHECKING, FIXING -> Tone.BUSY.saying("Draft pull request: " + Words.of(request.status()));
            case HANDING_OVER, NEEDS_PERSON -> Tone.WARN.saying("The pull request needs a person");
            case READY -> Tone.GOOD.saying("The pull request is ready");
            case CLOSED -> Tone.PLAIN.saying("The pull request is closed");
        };
    }

    public static Badge of(Subscription subscription) {
        return subscription.enabled() ? Tone.GOOD.saying("Active") : Tone.PLAIN.saying("Paused");
    }

    public static Badge of(dev.fixproof.api.event.Delivery sent) {
        Tone tone =
                switch (sent.status()) {
                    case PENDING -> Tone.BUSY;
                    case DELIVERED -> Tone.GOOD;
                    case FAILED -> Tone.BAD;
                };
        return tone.saying(Show.word(sent.status()));
    }

    public static Badge of(dev.fixproof.api.webhook.Delivery received) {
        Tone tone =
                switch (received.status()) {
                    case STORED -> Tone.GOOD;
                    case DUPLICATE, IGNORED -> Tone.PLAIN;
                    case REFUSED -> Tone.BAD;
                };
        return tone.saying(Show.word(received.status()));
    }

    public static String name(Vendor vendor) {
        return switch (vendor) {
            case STANDARD -> "Standard Webhooks";
            case GITHUB -> "GitHub";
            case GITLAB -> "GitLab";
            case SNYK, SEMGREP -> Show.word(vendor);
        };
    }

    /** On the unpatched code an attack is meant to fire, so there it is no alarm. */
    static Badge attack(Evidence.AttackResult result, boolean patched) {
        return switch (result) {
            case FIRED -> (patched ? Tone.BAD : Tone.INFO).saying("Fired");
            case BLOCKED -> (patched ? Tone.GOOD : Tone.PLAIN).saying("Blocked");
            case INCONCLUSIVE -> Tone.WARN.saying("Unclear");
            case NOT_RUN -> NOT_RUN;
        };
    }

    static Badge benign(Evidence.BenignResult result) {
        return switch (result) {
            case PASSED -> Tone.GOOD.saying("Passed");
            case FAILED -> Tone.BAD.saying("Failed");
            case NOT_COUNTED -> Tone.PLAIN.saying("Not counted");
            case NOT_RUN -> NOT_RUN;
        };
    }

    static Badge alert(Evidence.Alert alert) {
        return switch (alert) {
            case OPEN -> Tone.INFO.saying("Open");
            case ABSENT -> Tone.PLAIN.saying("Absent");
            case UNREADABLE -> Tone.WARN.saying("Unreadable");
            case NOT_RUN -> NOT_RUN;
        };
    }

    static Badge health(Evidence.Health health) {
        return switch (health) {
            case HEALTHY -> Tone.GOOD.saying("Ran");
            case BUILD_FAILED, START_FAILED, DIED -> Tone.BAD.saying(Show.word(health));
            case FLAG_NOT_PLANTED, FLAG_NOT_READ -> Tone.BAD.saying("No flag");
            case NOT_RUN -> NOT_RUN;
        };
    }

    private static Badge run(Verification.@Nullable Status status, @Nullable Outcome outcome, @Nullable Trust trust) {
        if (outcome == null) {
            return Tone.BUSY.saying(Show.word(status));
        }
        if (status == Verification.Status.CANCELLED) {
            return Tone.PLAIN.saying("Cancelled");
        }
        // Only a proof by lockfile is verified with less than full trust.
        return outcome == Outcome.VERIFIED && trust != Trust.VERIFIED
                ? Tone.GOOD.saying("Verified by lockfile")
                : of(outcome);
    }
}
