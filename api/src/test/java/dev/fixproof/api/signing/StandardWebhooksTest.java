package dev.fixproof.api.signing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class StandardWebhooksTest {
    /** The example that the specification's own libraries test against. */
    private static final String SECRET = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";

    private static final String ID = "msg_p5jXN8AQM9LWM0D4loKWxJek";
    private static final byte[] BODY = "{\"test\": 2432232314}".getBytes(UTF_8);
    private static final String SIGNATURE = "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=";

    @Test
    void signsAsTheSpecificationDoes() {
        assertThat(StandardWebhooks.sign(SECRET, ID, 1614265330, BODY)).isEqualTo(SIGNATURE);
    }

    @Test
    void oneMatchingEntryIsEnough() {
        assertThat(StandardWebhooks.matches(SECRET, ID, "1614265330", BODY, "v1,AAAA " + SIGNATURE))
                .isTrue();
        assertThat(StandardWebhooks.matches(SECRET, ID, "1614265331", BODY, SIGNATURE))
                .isFalse();
        assertThat(StandardWebhooks.matches(SECRET, ID, "1614265330", BODY, "")).isFalse();
    }

    @Test
    void knowsASecretFromOtherText() {
        assertThat(StandardWebhooks.isSecret(StandardWebhooks.newSecret())).isTrue();
        assertThat(List.of("whsec_", "whsec_not base64", "hunter2")).noneMatch(StandardWebhooks::isSecret);
    }
}
