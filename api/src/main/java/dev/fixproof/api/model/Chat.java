package dev.fixproof.api.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.openai.client.OpenAIClient;
import com.openai.client.OpenAIClientImpl;
import com.openai.core.ClientOptions;
import com.openai.core.LogLevel;
import com.openai.core.RequestOptions;
import com.openai.core.http.Headers;
import com.openai.core.http.HttpClient;
import com.openai.core.http.HttpRequest;
import com.openai.core.http.HttpResponse;
import dev.fixproof.api.destination.Call;
import dev.fixproof.api.destination.Destinations;
import dev.fixproof.api.destination.NoReply;
import dev.fixproof.api.destination.Reply;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;

/**
 * One chat completion, through Spring AI. Only this class names that library, so none of it is loaded until a model is
 * called. It gets a client that reads no environment, never retries, and can reach only the endpoint, through the guard.
 */
final class Chat {
    private static final int LONGEST_ANSWER_BYTES = 4 << 20;

    /** What the model said, which is empty if it can't be read. The counts are null if it gave none. */
    record Said(
            String text,
            @Nullable Long inputTokens,
            @Nullable Long outputTokens) {}

    /** The endpoint answered with an error. */
    static final class Refused extends RuntimeException {
        private final transient Reply reply;

        Refused(Reply reply) {
            super(null, null, false, false);
            this.reply = reply;
        }

        Reply reply() {
            return reply;
        }
    }

    private final Destinations destinations;
    private final Endpoint endpoint;
    private final ModelSettings settings;

    Chat(Destinations destinations, Endpoint endpoint, ModelSettings settings) {
        this.destinations = destinations;
        this.endpoint = endpoint;
        this.settings = settings;
    }

    /** Throws {@link NoReply} or {@link Refused}. */
    Said ask(Question question) {
        try {
            return ask(
                    question,
                    OpenAiChatOptions.builder()
                            .model(endpoint.model())
                            .maxTokens(settings.maxOutputTokens())
                            .build());
        } catch (Refused refused) {
            // Other servers ignore the newer name of this limit, and OpenAI's reasoning models refuse the older.
            if (refused.reply().status() != 400 || !refused.reply().body().contains("max_completion_tokens")) {
                throw refused;
            }
            return ask(
                    question,
                    OpenAiChatOptions.builder()
                            .model(endpoint.model())
                            .maxCompletionTokens(settings.maxOutputTokens())
                            .build());
        }
    }

    private Said ask(Question question, OpenAiChatOptions options) {
        List<Message> messages = new ArrayList<>(List.of(new SystemMessage(question.instructions())));
        for (String turn : question.turns()) {
            messages.add(messages.size() % 2 == 1 ? new UserMessage(turn) : new AssistantMessage(turn));
        }
        OpenAIClient client = new OpenAIClientImpl(ClientOptions.builder()
                .httpClient(new Transport())
                .baseUrl(endpoint.baseUrl())
                .apiKey("set by the transport")
                .maxRetries(0)
                .logLevel(LogLevel.OFF)
                .build());
        try {
            ChatResponse response = OpenAiChatModel.builder()
                    .openAiClient(client)
                    .openAiClientAsync(client.async())
                    .options(options)
                    .build()
                    .call(new Prompt(messages, options));
            String text = response.getResults().isEmpty()
                    ? ""
                    : requireNonNullElse(
                            response.getResults().get(0).getOutput().getText(), "");
            Usage usage = response.getMetadata().getUsage();
            // Usage that is missing reads as zero, which no real prompt is.
            return usage.getPromptTokens() > 0 && usage.getCompletionTokens() >= 0
                    ? new Said(
                            text,
                            usage.getPromptTokens().longValue(),
                            usage.getCompletionTokens().longValue())
                    : new Said(text, null, null);
        } catch (NoReply | Refused failed) {
            throw failed;
        } catch (RuntimeException unreadable) {
            // Its message may quote the answer, and so the source.
            return new Said("", null, null);
        } finally {
            client.close();
        }
    }

    private final class Transport implements HttpClient {
        @Override
        public HttpResponse execute(HttpRequest request, RequestOptions options) {
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            requireNonNull(request.body()).writeTo(body);
            Reply reply = destinations.send(new Call(
                    endpoint.chosenBy(),
                    "POST",
                    URI.create(endpoint.baseUrl() + "/chat/completions"),
                    endpoint.apiKey() == null ? Map.of() : Map.of("Authorization", "Bearer " + endpoint.apiKey()),
                    body.toString(UTF_8),
                    settings.timeout(),
                    LONGEST_ANSWER_BYTES));
            if (!reply.succeeded()) {
                throw new Refused(reply);
            }
            return new Success(
                    Headers.builder().build(),
                    new ByteArrayInputStream(reply.body().getBytes(UTF_8)));
        }

        @Override
        public CompletableFuture<HttpResponse> executeAsync(HttpRequest request, RequestOptions options) {
            return CompletableFuture.completedFuture(execute(request, options));
        }

        @Override
        public void close() {}
    }

    private record Success(Headers headers, InputStream body) implements HttpResponse {
        @Override
        public int statusCode() {
            return 200;
        }

        @Override
        public void close() {}
    }
}
