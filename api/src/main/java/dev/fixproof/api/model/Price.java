package dev.fixproof.api.model;

import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Misconfiguration;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a model costs, in US dollars for a million tokens. */
public record Price(
        @Schema(example = "2.50") BigDecimal input,
        @Schema(example = "10") BigDecimal output) {
    public Price {
        Budget.dollars("price.input", Input.required("price.input", input));
        Budget.dollars("price.output", Input.required("price.output", output));
    }

    BigDecimal of(long inputTokens, long outputTokens) {
        return input.multiply(BigDecimal.valueOf(inputTokens))
                .add(output.multiply(BigDecimal.valueOf(outputTokens)))
                .movePointLeft(6);
    }

    /** Reads entries such as {@code small-model=0.15/0.60}. */
    static Map<String, Price> list(List<String> entries) {
        Pattern form = Pattern.compile("(.+?) *= *(\\d{1,6}(?:\\.\\d{1,6})?) */ *(\\d{1,6}(?:\\.\\d{1,6})?)");
        Map<String, Price> prices = new HashMap<>();
        for (String entry : entries) {
            Matcher parts = form.matcher(entry.strip());
            if (parts.matches()) {
                prices.put(parts.group(1), new Price(new BigDecimal(parts.group(2)), new BigDecimal(parts.group(3))));
            } else if (!entry.isBlank()) {
                throw new Misconfiguration(
                        "FIXPROOF_LLM_PRICES holds '%s'.".formatted(entry),
                        "Write MODEL=INPUT/OUTPUT in dollars for a million tokens, with commas between models.");
            }
        }
        return prices;
    }
}
