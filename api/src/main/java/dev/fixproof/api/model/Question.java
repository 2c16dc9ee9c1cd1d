package dev.fixproof.api.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;

/**
 * A whole conversation to put to a model. Nothing is remembered from one to the next.
 *
 * @param turns what we said and what the model said, in turn, beginning and ending with us
 */
public record Question(String instructions, List<String> turns) {
    private static final int TOKENS_AROUND_A_MESSAGE = 32;

    /** No tokenizer makes more than one token of a byte. */
    long mostTokens() {
        return Stream.concat(Stream.of(instructions), turns.stream())
                .mapToLong(text -> text.getBytes(UTF_8).length + TOKENS_AROUND_A_MESSAGE)
                .sum();
    }

    /** It holds source. */
    @Override
    public String toString() {
        return "Question";
    }
}
