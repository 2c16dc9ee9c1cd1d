package dev.fixproof.api.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.fixproof.api.destination.Call;
import dev.fixproof.api.destination.Destinations;
import dev.fixproof.api.destination.NoReply;
import dev.fixproof.api.problem.Misconfiguration;
import dev.fixproof.api.standin.LocalServer;
import dev.fixproof.api.standin.ScriptedModel;
import dev.fixproof.api.testing.TestService;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class ChatTest {
    private static final Question QUESTION = new Question("Fix it.", List.of("the tenant's source"));

    private static Chat.Said ask(String url, String key, Duration timeout) {
        ModelSettings settings =
                new ModelSettings("", "", "", List.of(), timeout, 100, 0, Duration.ZERO, 0, 0, null, null);
        return new Chat(
                        TestService.bean(Destinations.class),
                        new Endpoint(Call.ChosenBy.OPERATOR, url, "scripted", key, null),
                        settings)
                .ask(QUESTION);
    }

    @Test
    void aTimeOutIsALostCallAndTheLibraryDoesNotRetryIt() {
        try (ScriptedModel model = new ScriptedModel(ScriptedModel.GOOD)) {
            model.holdAnswers();

            assertThatThrownBy(() -> ask(model.url(), ScriptedModel.KEY, Duration.ofSeconds(1)))
                    .isInstanceOfSatisfying(
                            NoReply.class, e -> assertThat(e.why()).isEqualTo(NoReply.Why.LOST));
            assertThat(model.prompts()).hasSizeLessThan(2);
        }
    }

    @Test
    void anEndpointWithoutAKeyIsSentNoneAndAReplyWithoutChoicesLogsNothing() {
        assertThat(TestService.context().getId()).isNotNull();
        var root = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("ROOT");
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        root.addAppender(log);
        try (LocalServer server =
                new LocalServer(asked -> ScriptedModel.completion("", Map.of("choices", List.of())))) {
            assertThat(ask(server.url(), null, Duration.ofSeconds(30))).isEqualTo(new Chat.Said("", null, null));
            assertThat(server.asked().get(0).headers()).doesNotContainKey("authorization");
        } finally {
            root.detachAppender(log);
        }
        assertThat(log.list).noneMatch(event -> event.getFormattedMessage().contains("the tenant's source"));
    }

    @Test
    void onTheOperatorsModelATenantCanOnlyLowerABudget() {
        Budget usual = new Budget(100L, 100L, null, BigDecimal.ONE);
        Budget own = new Budget(50L, 200L, BigDecimal.TEN, null);

        assertThat(own.over(usual, false)).isEqualTo(new Budget(50L, 100L, BigDecimal.TEN, BigDecimal.ONE));
        assertThat(own.over(usual, true)).isEqualTo(new Budget(50L, 200L, BigDecimal.TEN, BigDecimal.ONE));
    }

    @Test
    void readsAPriceList() {
        assertThat(Price.list(List.of("org/model:7b = 0.15/0.60"))
                        .get("org/model:7b")
                        .of(1_000_000, 500_000))
                .isEqualByComparingTo("0.45");
        assertThatThrownBy(() -> Price.list(List.of("model=cheap"))).isInstanceOf(Misconfiguration.class);
    }
}
