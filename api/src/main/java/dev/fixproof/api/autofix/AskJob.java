package dev.fixproof.api.autofix;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.attempt.Attempts;
import dev.fixproof.api.attempt.Failure;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.fixer.FixerView;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.model.Answer;
import dev.fixproof.api.model.ModelCalls;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.source.Sources;
import java.lang.reflect.Type;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;

/** Asks the model once, and hands its patch to the queue as any fixer would. The proof's end moves the loop on. */
@Component
class AskJob implements Job {
    private static final int LONGEST_UNREADABLE = 2000;

    private final Tenancy tenancy;
    private final Findings findings;
    private final Loops loops;
    private final Attempts attempts;
    private final Sources sources;
    private final ModelCalls calls;

    AskJob(Tenancy tenancy, Findings findings, Loops loops, Attempts attempts, Sources sources, ModelCalls calls) {
        this.tenancy = tenancy;
        this.findings = findings;
        this.loops = loops;
        this.attempts = attempts;
        this.sources = sources;
        this.calls = calls;
    }

    @Override
    public Type type() {
        return Loops.ASK;
    }

    @Override
    public void run(UUID tenant, UUID turn) {
        tenancy.get(tenant, () -> loops.at(turn)).ifPresent(loop -> {
            Caller fixer = Loops.fixer(tenant);
            FixerView.Brief brief = attempts.brief(fixer, loop.findingId());
            if (Objects.equals(brief.attemptsLeft(), 0)) {
                handOver(
                        tenant,
                        loop,
                        Autofix.Cause.ATTEMPTS_SPENT,
                        "Autofix has tried as many patches as a fixer may against one kit.");
                return;
            }
            try {
                calls.ask(
                        new ModelCalls.Turn(fixer, loop.findingId(), turn, loop.retries()),
                        () -> Prompts.question(
                                brief,
                                sources.get(fixer, loop.findingId()),
                                tenancy.get(tenant, () -> loops.transcript(loop)),
                                loop.maxEdits()),
                        answer -> take(fixer, loop, answer));
            } catch (Problem nothingToShow) {
                handOver(tenant, loop, Autofix.Cause.NOT_CONFIRMED, nothingToShow.getMessage());
            }
        });
    }

    private void handOver(UUID tenant, Autofix loop, Autofix.Cause cause, String message) {
        tenancy.run(tenant, () -> findings.lock(loop.findingId())
                .flatMap(locked -> loops.at(loop.turn()))
                .ifPresent(same -> loops.handOver(same, cause, message)));
    }

    private void take(Caller fixer, Autofix loop, Answer answer) {
        boolean movedOn = loops.at(loop.turn()).isEmpty();
        if (answer instanceof Answer.Said said) {
            if (movedOn) {
                attempts.recordNoResult(
                        fixer,
                        loop.findingId(),
                        new Failure(null, "too-late", "The loop had moved on when the answer came.", said.usage()));
            } else {
                take(fixer, loop, said, Proposal.read(said.text(), loop.maxEdits()));
            }
        } else if (!movedOn && answer instanceof Answer.Later later) {
            loops.repeat(loop, Loops.ASK, later.pause(), later.retries());
        } else if (!movedOn && answer instanceof Answer.Stopped stopped) {
            loops.handOver(
                    loop,
                    stopped.overBudget() ? Autofix.Cause.BUDGET_SPENT : Autofix.Cause.MODEL_FAILED,
                    stopped.message());
        }
    }

    private void take(Caller fixer, Autofix loop, Answer.Said said, Proposal proposal) {
        if (proposal instanceof Proposal.Edits edits) {
            UUID verification =
                    attempts.submit(fixer, loop.findingId(), edits.json().getBytes(UTF_8), null, said.usage());
            loops.awaitProof(loops.answered(loop, edits.json()), verification);
        } else if (proposal instanceof Proposal.GivesUp failure) {
            attempts.reportFailure(
                    fixer, loop.findingId(), new Failure(null, failure.code(), failure.message(), said.usage()));
            loops.end(
                    loops.answered(loop, failure.message()),
                    Autofix.Status.NOT_FIXABLE,
                    null,
                    "The model gave up (%s): %s".formatted(failure.code(), failure.message()));
        } else if (proposal instanceof Proposal.Unreadable unreadable) {
            attempts.recordNoResult(
                    fixer, loop.findingId(), new Failure(null, "unreadable-reply", unreadable.why(), said.usage()));
            // Some providers refuse a conversation with an empty message in it.
            String shown =
                    said.text().isBlank() ? "(nothing)" : StringUtils.abbreviate(said.text(), LONGEST_UNREADABLE);
            loops.askAgain(loops.answered(loop, shown), Prompts.again(unreadable.why()));
        }
    }
}
