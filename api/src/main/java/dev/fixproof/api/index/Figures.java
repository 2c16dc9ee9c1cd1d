package dev.fixproof.api.index;

import dev.fixproof.api.index.Batch.Result;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a fixer's attempts fared. It holds numbers and the fixed names of reasons, and so nothing that is held out.
 *
 * @param attempts the sum of {@code verified}, {@code notVerified}, {@code insufficient} and {@code gaveUp}
 * @param verifiedByLockfile those of {@code verified} for which no attack was replayed
 * @param scanned the attempts for which a scanner reported the alert before the patch
 * @param gap the share of scanned attempts that closed the alert, less the share of the same that were verified
 * @param reasons the commonest first; an attempt may have several
 * @param verifiedFixes the findings with a verified patch
 * @param unpricedAttempts those that reported no cost, which {@code costUsd} therefore lacks
 */
public record Figures(
        long attempts,
        long alertClosed,
        long verified,
        long insufficient,
        long notVerified,
        long gaveUp,
        long verifiedByLockfile,
        long scanned,
        long closedNotVerified,
        long errors,
        long cancelled,
        long noResult,
        long pending,
        @Nullable Rate verifiedRate,
        @Nullable Rate alertClosedRate,
        @Nullable Rate insufficientRate,
        @Nullable Rate firstAttemptRate,
        @Nullable Double gap,
        Map<String, Long> reasons,
        long verifiedFixes,
        @Nullable BigDecimal costUsd,
        long unpricedAttempts,
        @Nullable BigDecimal costPerVerifiedFixUsd) {

    static Figures of(List<Batch> all, long verifiedFixes) {
        List<Batch> counted = where(all, Batch::counts);
        List<Batch> scanned = where(counted, batch -> batch.alertClosed() != null);
        List<Batch> closed = where(scanned, batch -> Boolean.TRUE.equals(batch.alertClosed()));
        List<Batch> first = where(counted, Batch::firstAttempt);
        List<Batch> charged = where(all, Batch::charged);
        long insufficient = ended(all, Result.INSUFFICIENT_EVIDENCE);
        BigDecimal cost = charged.stream()
                .map(Batch::costUsd)
                .filter(Objects::nonNull)
                .reduce(BigDecimal::add)
                .orElse(null);
        return new Figures(
                size(counted),
                size(closed),
                verifiedAmong(counted),
                insufficient,
                ended(all, Result.NOT_VERIFIED),
                ended(all, Result.GAVE_UP),
                ended(all, Result.VERIFIED_BY_LOCKFILE),
                size(scanned),
                size(closed) - verifiedAmong(closed),
                ended(all, Result.ERROR),
                ended(all, Result.CANCELLED),
                ended(all, Result.NO_RESULT),
                ended(all, Result.PENDING),
                Rate.wilson(verifiedAmong(counted), size(counted)),
                Rate.wilson(size(closed), size(scanned)),
                Rate.wilson(insufficient, size(counted)),
                Rate.wilson(verifiedAmong(first), size(first)),
                scanned.isEmpty()
                        ? null
                        : Rate.rounded((double) (size(closed) - verifiedAmong(scanned)) / size(scanned)),
                commonestReasons(counted),
                verifiedFixes,
                cost,
                size(charged) - charged.stream().mapToLong(Batch::priced).sum(),
                cost == null || verifiedFixes == 0 ? null : each(cost, verifiedFixes));
    }

    private static BigDecimal each(BigDecimal cost, long fixes) {
        BigDecimal each =
                cost.divide(BigDecimal.valueOf(fixes), 6, RoundingMode.HALF_UP).stripTrailingZeros();
        return each.setScale(Math.max(0, each.scale()));
    }

    private static Map<String, Long> commonestReasons(List<Batch> batches) {
        Map<String, Long> counts = new TreeMap<>();
        batches.forEach(batch -> batch.reasons().forEach(reason -> counts.merge(reason, batch.size(), Long::sum)));
        Map<String, Long> ordered = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .forEachOrdered(count -> ordered.put(count.getKey(), count.getValue()));
        return ordered;
    }

    private static long ended(List<Batch> batches, Result result) {
        return size(where(batches, batch -> batch.result() == result));
    }

    private static long verifiedAmong(List<Batch> batches) {
        return size(where(batches, Batch::verified));
    }

    private static List<Batch> where(List<Batch> batches, Predicate<Batch> condition) {
        return batches.stream().filter(condition).toList();
    }

    private static long size(List<Batch> batches) {
        return batches.stream().mapToLong(Batch::size).sum();
    }
}
