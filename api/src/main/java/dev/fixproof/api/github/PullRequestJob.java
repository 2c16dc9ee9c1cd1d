package dev.fixproof.api.github;

import static java.util.Objects.requireNonNull;

import dev.fixproof.api.autofix.Autofixes;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.job.Job;
import dev.fixproof.api.job.Jobs;
import dev.fixproof.api.job.Turnstile;
import dev.fixproof.core.summary.Markdown;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.stereotype.Component;

/** Takes one step of a pull request. GitHub is called with no transaction open, and every step is safe to repeat. */
@Component
class PullRequestJob implements Job {
    private static final int RETRIES = 12;
    private static final int AT_ONCE_FOR_A_TENANT = 2;

    private final Turnstile turnstile = new Turnstile();
    private final Tenancy tenancy;
    private final Findings findings;
    private final Connections connections;
    private final PullRequestStore store;
    private final Publisher publisher;
    private final Autofixes autofixes;
    private final Jobs jobs;
    private final GitHubSettings settings;

    PullRequestJob(
            Tenancy tenancy,
            Findings findings,
            Connections connections,
            PullRequestStore store,
            Publisher publisher,
            Autofixes autofixes,
            Jobs jobs,
            GitHubSettings settings) {
        this.tenancy = tenancy;
        this.findings = findings;
        this.connections = connections;
        this.store = store;
        this.publisher = publisher;
        this.autofixes = autofixes;
        this.jobs = jobs;
        this.settings = settings;
    }

    @Override
    public Type type() {
        return PullRequestStore.STEP;
    }

    @Override
    public void run(UUID tenant, UUID turn) {
        tenancy.get(tenant, () -> store.at(turn)).ifPresent(pull -> {
            turnstile.passOr(
                    tenant,
                    AT_ONCE_FOR_A_TENANT,
                    () -> finish(tenant, pull, stepOrSetback(tenant, pull)),
                    () -> tenancy.run(tenant, () -> jobs.enqueue(type(), turn, Turnstile.pause())));
        });
    }

    private void finish(UUID tenant, PullRequest pull, Runnable move) {
        tenancy.run(tenant, () -> findings.lock(pull.findingId())
                .flatMap(locked -> store.at(pull.turn()))
                .ifPresent(same -> move.run()));
    }

    /** Like the methods below, returns the move to make, once the finding is locked. */
    private Runnable stepOrSetback(UUID tenant, PullRequest pull) {
        try {
            return step(tenant, pull);
        } catch (Setback setback) {
            if (setback.pause().isPresent() && pull.retries() < RETRIES) {
                Duration backOff = settings.poll()
                        .multipliedBy(1L << Math.min(pull.retries(), 9))
                        .dividedBy(8);
                return () -> store.retry(
                        pull,
                        setback.getMessage(),
                        Collections.max(List.of(backOff, setback.pause().orElseThrow())));
            }
            return pull.status() == PullRequest.Status.HANDING_OVER
                    ? () -> store.rest(pull, PullRequest.Status.NEEDS_PERSON, pull.message())
                    : () -> store.handOver(pull, setback.getMessage());
        }
    }

    private Runnable step(UUID tenant, PullRequest pull) {
        Connection connection = tenancy.get(tenant, () -> connections.find(pull.project()))
                .orElseThrow(() -> Setback.forGood("The project is no longer connected to GitHub."));
        boolean publishing = pull.status() == PullRequest.Status.PUBLISHING;
        if (!connection.repository().equalsIgnoreCase(pull.repository())) {
            if (!publishing) {
                throw Setback.forGood("The project is now connected to another repository.");
            }
            return () -> store.startAnew(pull, connection);
        }
        Repository repository = connections.open(tenant, connection);
        Repository.Pull remote = pull.number() != null
                ? repository.pull(pull.number())
                : repository.pullFrom(pull.branch()).orElse(null);
        if (remote != null && !remote.open()) {
            return publishing
                            && pull.publishedSource() != null
                            && !pull.publishedSource().equals(pull.sourceDigest())
                    ? () -> store.startAnew(pull, connection)
                    : () -> store.rest(pull, PullRequest.Status.CLOSED, "A person merged or closed it.");
        }
        if (remote != null && pull.status() == PullRequest.Status.HANDING_OVER) {
            String why = requireNonNull(pull.message());
            repository.comment(
                    remote.number(),
                    pull.verificationId() + " " + why.hashCode(),
                    "This pull request needs a person. Fixproof has stopped working on it.\n\n" + Markdown.block(why));
            return () -> store.rest(pull, PullRequest.Status.NEEDS_PERSON, why);
        }
        if (remote != null && !remote.draft()) {
            return () -> store.rest(
                    pull, PullRequest.Status.READY, "It is no longer a draft, so Fixproof changes nothing more in it.");
        }
        if (publishing) {
            Publisher.Published published = publisher.publish(tenant, pull, connection, repository, remote);
            return () -> store.published(pull, published.remote(), published.base(), published.head(), settings.poll());
        }
        return watch(tenant, pull, repository, requireNonNull(remote));
    }

    private Runnable watch(UUID tenant, PullRequest pull, Repository repository, Repository.Pull remote) {
        if (!pull.ownCommits().contains(remote.head())) {
            throw Setback.forGood(Publisher.FOREIGN_COMMIT);
        }
        Checks checks = repository.checks(requireNonNull(pull.headCommit()));
        if (!checks.failed().isEmpty()) {
            return () -> backToTheLoop(pull, checks.failed());
        }
        Optional<Finding> finding = tenancy.get(tenant, () -> findings.find(pull.findingId()));
        if (finding.filter(Autofixes::isSetAside).isPresent()) {
            throw Setback.forGood("An admin has set the finding aside.");
        }
        boolean proven = finding.filter(pull::isProvenOn).isPresent();
        String green = checks.isGreen() && proven && remote.head().equals(pull.headCommit())
                ? DigestUtils.sha256Hex(checks.passed().toString())
                : null;
        // Checks report at different times, so the first green one says little. Two looks in a row must agree.
        if (green != null && green.equals(pull.greenChecks())) {
            repository.markReady(remote);
            return () -> store.rest(pull, PullRequest.Status.READY, "Its checks are green. A person merges it.");
        }
        if (green == null
                && Instant.now().isAfter(requireNonNull(pull.publishedAt()).plus(settings.checksTimeout()))) {
            throw Setback.forGood(
                    !proven
                            ? "The finding has a new source or kit, on which the patch is not verified."
                            : checks.pending()
                                    ? "Its checks did not finish in time."
                                    : "No check passed or failed on it, and no checks at all is not green.");
        }
        return () -> store.lookAgain(pull, green, settings.poll());
    }

    private void backToTheLoop(PullRequest pull, List<String> failed) {
        String why = "These checks failed: " + String.join(", ", failed) + ".";
        if (autofixes.reopen(findings.find(pull.findingId()).orElseThrow(), pull.attemptId(), failed)) {
            store.rest(pull, PullRequest.Status.FIXING, why);
        } else {
            store.handOver(pull, why + " Autofix has no attempt left for this patch, or did not write it.");
        }
    }
}
