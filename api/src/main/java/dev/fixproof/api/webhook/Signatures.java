package dev.fixproof.api.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.signing.StandardWebhooks;
import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.springframework.http.HttpHeaders;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** Checks one delivery against a webhook's secrets, in constant time, as its vendor documents. */
final class Signatures {
    private static final long TOLERANCE_SECONDS = 300;
    private static final JsonFactory AS_PYTHON_WRITES = JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private final HttpHeaders headers;
    private final List<String> secrets;

    Signatures(HttpHeaders headers, List<String> secrets) {
        this.headers = headers;
        this.secrets = secrets;
    }

    /** Returns the bytes that were signed, which alone may be acted on, or throws the reason for a refusal. */
    byte[] verify(Vendor vendor, byte[] body) {
        boolean genuine =
                switch (vendor) {
                    case STANDARD -> standard(body);
                    case GITHUB -> hexHmac("X-Hub-Signature-256", "sha256=", body);
                    case SNYK -> hexHmac("X-Hub-Signature", "sha256=", body);
                    case SEMGREP -> hexHmac("X-Semgrep-Signature-256", "", body);
                    case GITLAB -> gitLab(body);
                };
        if (genuine) {
            return body;
        }
        if (vendor == Vendor.SEMGREP) {
            // Semgrep's own sample signs the JSON as Python writes it again, which need not be how it was sent.
            byte[] compact = compact(body);
            if (hexHmac("X-Semgrep-Signature-256", "", compact)) {
                return compact;
            }
        }
        throw refusal("The signature does not match. Is the sender's secret this webhook's?");
    }

    private boolean standard(byte[] body) {
        String signature = header("webhook-signature");
        String id = header("webhook-id");
        String timestamp = header("webhook-timestamp");
        if (secrets.stream()
                .filter(StandardWebhooks::isSecret)
                .noneMatch(secret -> StandardWebhooks.matches(secret, id, timestamp, body, signature))) {
            return false;
        }
        if (!timestamp.matches("\\d{1,12}")
                || Math.abs(Instant.now().getEpochSecond() - Long.parseLong(timestamp)) > TOLERANCE_SECONDS) {
            throw refusal("webhook-timestamp must be in Unix seconds, within 5 minutes of the service's clock.");
        }
        return true;
    }

    private boolean gitLab(byte[] body) {
        String token = headers.getFirst("X-Gitlab-Token");
        if (token != null && secrets.stream().anyMatch(secret -> same(token, secret))) {
            return true;
        }
        if (headers.getFirst("webhook-signature") == null) {
            throw refusal("There is no webhook-signature header, and no X-Gitlab-Token with this webhook's secret.");
        }
        return standard(body);
    }

    private boolean hexHmac(String name, String prefix, byte[] body) {
        String sent = header(name).toLowerCase(Locale.ROOT);
        return secrets.stream()
                .anyMatch(secret ->
                        same(sent, prefix + new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret).hmacHex(body)));
    }

    private String header(String name) {
        String value = headers.getFirst(name);
        if (value == null || value.isBlank()) {
            throw refusal("The %s header is missing. Does the sender have a secret, and is it this webhook's vendor?"
                    .formatted(name));
        }
        return value.strip();
    }

    private static boolean same(String sent, String expected) {
        return MessageDigest.isEqual(sent.getBytes(UTF_8), expected.getBytes(UTF_8));
    }

    private static byte[] compact(byte[] json) {
        ByteArrayOutputStream compact = new ByteArrayOutputStream();
        try (JsonParser in = AS_PYTHON_WRITES.createParser(ObjectReadContext.empty(), json);
                JsonGenerator out = AS_PYTHON_WRITES.createGenerator(ObjectWriteContext.empty(), compact)) {
            while (in.nextToken() != null) {
                if (in.currentToken().isNumeric()) {
                    out.writeNumber(in.getString());
                } else {
                    out.copyCurrentEvent(in);
                }
            }
        } catch (JacksonException notJson) {
            return json;
        }
        return compact.toByteArray();
    }

    private static Problem refusal(String why) {
        return new Problem(ProblemType.UNAUTHENTICATED, why);
    }
}
