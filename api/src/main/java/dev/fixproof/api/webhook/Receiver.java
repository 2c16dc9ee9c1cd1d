package dev.fixproof.api.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.quota.RequestRate;
import dev.fixproof.api.report.Headroom;
import dev.fixproof.api.report.ImportOptions;
import dev.fixproof.api.report.ImportResult;
import dev.fixproof.api.report.Imports;
import dev.fixproof.api.webhook.Delivery.Status;
import dev.fixproof.core.report.AlertChange;
import dev.fixproof.core.report.Report;
import dev.fixproof.core.report.Reports;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.output.DeferredFileOutputStream;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Service;
import org.springframework.util.unit.DataSize;

/** Takes a vendor's post: checks its signature, reads it, stores it once, and only then answers. */
@Service
class Receiver {
    /** What GitHub and GitLab send at most. */
    private static final DataSize LIMIT = DataSize.ofMegabytes(25);

    private static final int IN_MEMORY = 256 << 10;
    private static final String FORM_FIELD = "payload=";

    private final Webhooks webhooks;
    private final DeliveryLog log;
    private final Imports imports;
    private final Headroom headroom;
    private final RequestRate rate;
    private final Tenancy tenancy;

    /** A delivery whose signature holds. */
    private record Post(Webhook webhook, HttpHeaders headers, String digest) {
        Caller caller() {
            return Caller.service(webhook.tenantId(), "webhook " + webhook.name(), Role.SCANNER);
        }

        ImportOptions options() {
            return new ImportOptions(webhook.branch(), null, null);
        }
    }

    Receiver(
            Webhooks webhooks, DeliveryLog log, Imports imports, Headroom headroom, RequestRate rate, Tenancy tenancy) {
        this.webhooks = webhooks;
        this.log = log;
        this.imports = imports;
        this.headroom = headroom;
        this.rate = rate;
        this.tenancy = tenancy;
    }

    Delivery receive(UUID tenant, UUID id, HttpServletRequest request) throws IOException {
        Webhook webhook = webhooks.find(tenant, id).orElseThrow(() -> Problem.notFound("webhook", id));
        HttpHeaders headers = new HttpHeaders();
        Collections.list(request.getHeaderNames()).forEach(name -> headers.set(name, request.getHeader(name)));
        try (Headroom.Lease lease = headroom.lease()) {
            byte[] sent = body(request, lease);
            byte[] body = new Signatures(headers, webhooks.secretsOf(webhook)).verify(webhook.vendor(), sent);
            rate.count(tenant);
            // The same report under a new signed id is a new scan. Elsewhere an id is unsigned, or the body is dated.
            String digest = webhook.vendor() == Vendor.STANDARD
                    ? DigestUtils.sha256Hex(
                            String.valueOf(headers.getFirst("webhook-id")).strip())
                    : DigestUtils.sha256Hex(body);
            Post post = new Post(webhook, headers, digest);
            return switch (webhook.vendor()) {
                case STANDARD -> report(post, body, lease);
                case GITHUB -> changes(post, withoutForm(body), AlertChange::fromGitHub);
                case SNYK -> changes(post, body, AlertChange::fromSnyk);
                case SEMGREP -> changes(post, body, AlertChange::fromSemgrep);
                case GITLAB -> changes(post, body, AlertChange::fromGitLab);
            };
        } catch (RuntimeException e) {
            String why = Problem.behind(e).map(Problem::getMessage).orElse("The service failed. Send it again.");
            tenancy.run(tenant, () -> log.add(webhook, headers, Status.REFUSED, why));
            throw e;
        }
    }

    private Delivery report(Post post, byte[] body, Headroom.Lease lease) {
        Optional<Report> delivered = Reports.openDelivered(new ByteArrayInputStream(body), lease::cover);
        if (delivered.isEmpty()) {
            return ignore(post, "Its data is not a scanner's report.");
        }
        try (Report report = delivered.get()) {
            return storeOnce(post, () -> {
                ImportResult result =
                        imports.store(post.caller(), post.webhook().project(), post.options(), report);
                return (counts(result.found(), result.opened(), result.closed()) + " "
                                + String.join(" ", result.problems()))
                        .strip();
            });
        }
    }

    private Delivery changes(Post post, byte[] body, Function<InputStream, List<AlertChange>> reader) {
        List<AlertChange> changes = reader.apply(new ByteArrayInputStream(body));
        if (changes.isEmpty()) {
            return ignore(post, "It opens and closes no alert.");
        }
        return storeOnce(post, () -> {
            Imports.Counts counts = imports.apply(post.caller(), post.webhook().project(), post.options(), changes);
            return counts(changes.size(), counts.opened(), counts.closed());
        });
    }

    private Delivery storeOnce(Post post, Supplier<String> store) {
        return tenancy.get(
                post.webhook().tenantId(),
                () -> log.isFirst(post.webhook(), post.digest())
                        ? log.add(post.webhook(), post.headers(), Status.STORED, store.get())
                        : log.add(post.webhook(), post.headers(), Status.DUPLICATE, "It was stored before."));
    }

    private Delivery ignore(Post post, String why) {
        return tenancy.get(
                post.webhook().tenantId(), () -> log.add(post.webhook(), post.headers(), Status.IGNORED, why));
    }

    private static String counts(int found, int opened, int closed) {
        return "%d found, %d opened, %d closed.".formatted(found, opened, closed);
    }

    /** Anyone may post, so a large body waits on disk until there is memory for it. */
    private static byte[] body(HttpServletRequest request, Headroom.Lease lease) throws IOException {
        DeferredFileOutputStream spool = DeferredFileOutputStream.builder()
                .setThreshold(IN_MEMORY)
                .setPrefix("fixproof-delivery")
                .get();
        try {
            try (spool) {
                Input.body("A delivery", request, LIMIT).transferTo(spool);
            }
            lease.cover(spool.getByteCount());
            return spool.isInMemory() ? spool.getData() : Files.readAllBytes(spool.getPath());
        } finally {
            if (!spool.isInMemory()) {
                Files.deleteIfExists(spool.getPath());
            }
        }
    }

    /** GitHub's default content type wraps the JSON in a form. */
    private static byte[] withoutForm(byte[] body) {
        if (!new String(body, 0, Math.min(body.length, FORM_FIELD.length()), UTF_8).equals(FORM_FIELD)) {
            return body;
        }
        try {
            String encoded = new String(body, UTF_8).substring(FORM_FIELD.length());
            return URLDecoder.decode(encoded, UTF_8).getBytes(UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Problem(ProblemType.INVALID_REPORT, "The form's payload is not percent-encoded.");
        }
    }
}
