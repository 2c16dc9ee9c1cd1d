package dev.fixproof.api.model;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.attempt.Attempts;
import dev.fixproof.api.attempt.Failure;
import dev.fixproof.api.attempt.Usage;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.destination.Call;
import dev.fixproof.api.destination.Destinations;
import dev.fixproof.api.destination.NoReply;
import dev.fixproof.api.destination.Reply;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.job.ProcessSettings;
import dev.fixproof.api.job.Turnstile;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.core.json.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Calls a tenant's model within its budgets, and accounts for every call, failed ones too. */
@Service
public class ModelCalls {
    static final String NO_MODEL =
            "No model is configured. An admin sets one with PUT /api/v1/model, or the operator with FIXPROOF_LLM_BASE_URL and FIXPROOF_LLM_MODEL.";

    private static final Budget.Use NOTHING = new Budget.Use(0, BigDecimal.ZERO);
    private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(5);

    /**
     * One call.
     *
     * @param id the same when a dead worker's job runs again
     * @param retries the calls that have failed in a row before this one
     */
    public record Turn(Caller asker, UUID findingId, UUID id, int retries) {}

    private final Turnstile turnstile = new Turnstile();
    private final Tenancy tenancy;
    private final Findings findings;
    private final Attempts attempts;
    private final Models models;
    private final Charges charges;
    private final Destinations destinations;
    private final ModelSettings settings;
    private final int callsAtOnce;

    ModelCalls(
            Tenancy tenancy,
            Findings findings,
            Attempts attempts,
            Models models,
            Charges charges,
            Destinations destinations,
            ModelSettings settings,
            ProcessSettings process) {
        this.tenancy = tenancy;
        this.findings = findings;
        this.attempts = attempts;
        this.models = models;
        this.charges = charges;
        this.destinations = destinations;
        this.settings = settings;
        this.callsAtOnce = Math.max(1, process.jobThreads() / 2);
    }

    /** Call it outside a transaction. {@code then} runs in the one that settles the charge, under the finding's lock. */
    public void ask(Turn turn, Supplier<Question> question, Consumer<Answer> then) {
        Exchange exchange = new Exchange(turn, then);
        turnstile.passOr(
                this,
                callsAtOnce,
                () -> exchange.hold(question.get()),
                () -> exchange.end(() -> new Answer.Later(Turnstile.pause(), turn.retries())));
    }

    private final class Exchange {
        private final Turn turn;
        private final Consumer<Answer> then;

        Exchange(Turn turn, Consumer<Answer> then) {
            this.turn = turn;
            this.then = then;
        }

        void hold(Question question) {
            UUID tenant = turn.asker().tenant();
            Endpoint endpoint = tenancy.get(tenant, models::endpoint).orElse(null);
            if (endpoint == null) {
                end(() -> new Answer.Stopped(false, NO_MODEL));
            } else if (tenancy.get(tenant, () -> charges.exists(turn.id()))) {
                fail(
                        "interrupted",
                        "The worker stopped during the call.",
                        new Usage(endpoint.model(), null, null, null, null),
                        null,
                        Duration.ZERO);
            } else {
                tenancy.get(tenant, () -> reserve(endpoint, question))
                        .ifPresentOrElse(refusal -> end(() -> refusal), () -> call(endpoint, question));
            }
        }

        private Optional<Answer> reserve(Endpoint endpoint, Question question) {
            Budget budget = models.budget(endpoint.chosenBy() == Call.ChosenBy.TENANT);
            if (budget.countsDollars() && endpoint.price() == null) {
                return Optional.of(new Answer.Stopped(
                        true,
                        "A budget is set in dollars, but %s has no price. Give it one.".formatted(endpoint.model())));
            }
            return charges.reserve(
                            turn.id(),
                            turn.findingId(),
                            use(endpoint, question.mostTokens(), settings.maxOutputTokens()),
                            budget)
                    .map(refusal -> refusal.forNow()
                            ? new Answer.Later(Turnstile.pause(), turn.retries())
                            : new Answer.Stopped(
                                    true, "Another call to the model could pass %s.".formatted(refusal.limit())));
        }

        private void call(Endpoint endpoint, Question question) {
            long began = System.nanoTime();
            Supplier<Long> millis =
                    () -> Duration.ofNanos(System.nanoTime() - began).toMillis();
            try {
                Chat.Said said = new Chat(destinations, endpoint, settings).ask(question);
                Long in = said.inputTokens();
                Long out = said.outputTokens();
                Budget.Use used = in == null || out == null ? null : use(endpoint, in, out);
                BigDecimal cost = used == null || endpoint.price() == null ? null : used.usd();
                succeed(new Answer.Said(said.text(), new Usage(endpoint.model(), in, out, cost, millis.get())), used);
            } catch (NoReply e) {
                // A call that was lost on the way may have been paid for.
                fail(
                        Words.of(e.why()),
                        "The model gave no answer. " + e.getMessage(),
                        new Usage(endpoint.model(), null, null, null, millis.get()),
                        e.why() == NoReply.Why.LOST ? null : NOTHING,
                        e.why() == NoReply.Why.FORBIDDEN ? null : Duration.ZERO);
            } catch (Chat.Refused e) {
                Reply reply = e.reply();
                // Only a bare code is repeated: a provider's message may quote the prompt or the key.
                String code = reply.json().at("/error/code").asString("").replaceAll("(?s)^(?![a-z_]{1,40}$).*", "");
                boolean passing = reply.status() >= 500
                        || reply.status() == 408
                        || (reply.status() == 429 && !code.equals("insufficient_quota"));
                fail(
                        "http-" + reply.status(),
                        "The model's endpoint answered %s.".formatted((reply.status() + " " + code).strip()),
                        new Usage(endpoint.model(), null, null, null, millis.get()),
                        NOTHING,
                        passing ? reply.retryAfter() : null);
            }
        }

        private void succeed(Answer.Said said, Budget.@Nullable Use used) {
            try {
                end(() -> {
                    charges.settle(turn.id(), used, true);
                    return said;
                });
            } catch (Problem quota) {
                fail("not-stored", quota.getMessage(), said.usage(), used, null);
            }
        }

        /** A failed call counts for the month, but never against the finding. With a pause, it may be tried again. */
        private void fail(
                String code, String message, Usage usage, Budget.@Nullable Use used, @Nullable Duration leastPause) {
            end(() -> {
                charges.settle(turn.id(), used, false);
                attempts.recordNoResult(turn.asker(), turn.findingId(), new Failure(null, code, message, usage));
                if (leastPause == null || turn.retries() >= settings.retries()) {
                    return new Answer.Stopped(false, message);
                }
                Duration backOff = Collections.min(List.of(
                        settings.retryDelay().multipliedBy(1L << Math.min(turn.retries(), 16)), LONGEST_BACK_OFF));
                return new Answer.Later(Collections.max(List.of(backOff, leastPause)), turn.retries() + 1);
            });
        }

        void end(Supplier<Answer> answer) {
            tenancy.run(turn.asker().tenant(), () -> findings.lock(turn.findingId())
                    .ifPresent(locked -> then.accept(answer.get())));
        }
    }

    private static Budget.Use use(Endpoint endpoint, long inputTokens, long outputTokens) {
        Price price = endpoint.price();
        return new Budget.Use(
                inputTokens + outputTokens, price == null ? BigDecimal.ZERO : price.of(inputTokens, outputTokens));
    }
}
