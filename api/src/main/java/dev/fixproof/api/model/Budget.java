package dev.fixproof.api.model;

import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The most that a tenant's model calls may use, for one finding and in one month (UTC). Null sets no limit. */
public record Budget(
        @Schema(example = "200000") @Nullable Long findingTokens,
        @Nullable Long monthTokens,
        @Nullable BigDecimal findingUsd,
        @Schema(example = "100") @Nullable BigDecimal monthUsd) {

    public Budget {
        Input.range("findingTokens", findingTokens, 0, 1_000_000_000_000L);
        Input.range("monthTokens", monthTokens, 0, 1_000_000_000_000L);
        dollars("findingUsd", findingUsd);
        dollars("monthUsd", monthUsd);
    }

    /** An amount of use. */
    public record Use(long tokens, BigDecimal usd) {
        Use plus(Use more) {
            return new Use(tokens + more.tokens, usd.add(more.usd));
        }
    }

    static void dollars(String field, @Nullable BigDecimal amount) {
        if (amount != null
                && (amount.signum() < 0
                        || amount.scale() > 8
                        || amount.compareTo(BigDecimal.valueOf(1_000_000_000)) > 0)) {
            throw Problem.invalid(
                    "'%s' must be from 0 to a billion dollars, with at most 8 decimals.".formatted(field));
        }
    }

    /** A tenant who pays for its own model may raise the defaults. On the operator's, it may only lower them. */
    Budget over(Budget defaults, boolean mayRaise) {
        return new Budget(
                pick(findingTokens, defaults.findingTokens, mayRaise),
                pick(monthTokens, defaults.monthTokens, mayRaise),
                pick(findingUsd, defaults.findingUsd, mayRaise),
                pick(monthUsd, defaults.monthUsd, mayRaise));
    }

    private static <T extends Comparable<T>> @Nullable T pick(@Nullable T own, @Nullable T usual, boolean mayRaise) {
        return own != null && (usual == null || mayRaise || own.compareTo(usual) < 0) ? own : usual;
    }

    boolean countsDollars() {
        return findingUsd != null || monthUsd != null;
    }

    /** Names the first limit that so much use would pass. */
    Optional<String> passedBy(Use finding, Use month) {
        if (findingTokens != null && finding.tokens() > findingTokens) {
            return Optional.of("this finding's budget of %d tokens".formatted(findingTokens));
        }
        if (findingUsd != null && finding.usd().compareTo(findingUsd) > 0) {
            return Optional.of("this finding's budget of $" + findingUsd.toPlainString());
        }
        if (monthTokens != null && month.tokens() > monthTokens) {
            return Optional.of("this month's budget of %d tokens".formatted(monthTokens));
        }
        if (monthUsd != null && month.usd().compareTo(monthUsd) > 0) {
            return Optional.of("this month's budget of $" + monthUsd.toPlainString());
        }
        return Optional.empty();
    }
}
