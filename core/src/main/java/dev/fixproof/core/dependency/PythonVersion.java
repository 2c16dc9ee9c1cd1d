package dev.fixproof.core.dependency;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A version as PEP 440 orders it. A local label is ignored, since it says nothing of which release it is.
 *
 * @param release the epoch, then the release's numbers
 * @param stage places pre-, post- and development releases around the release itself
 */
record PythonVersion(List<BigInteger> release, List<BigInteger> stage) implements Comparable<PythonVersion> {
    private static final Pattern SYNTAX = Pattern.compile("v?(?:(?<epoch>\\d+)!)?(?<release>\\d+(?:\\.\\d+)*)"
            + "(?:[-_.]?(?<phase>alpha|a|beta|b|preview|pre|c|rc)[-_.]?(?<pre>\\d*))?"
            + "(?:-(?<bare>\\d+)|[-_.]?(?:post|rev|r)[-_.]?(?<post>\\d*))?"
            + "(?:[-_.]?dev[-_.]?(?<dev>\\d*))?(?:\\+[a-z0-9._-]+)?");
    private static final Pattern CLAUSE =
            Pattern.compile("(===|==|!=|<=|>=|~=|[<>=^~]?)\\s*+([^\\s,()<>=!~^][^\\s,()<>=~^]*+)");
    private static final int MAX_LENGTH = 128;

    static Optional<PythonVersion> parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (text.length() > MAX_LENGTH || !parts.matches()) {
            return Optional.empty();
        }
        List<BigInteger> release = new ArrayList<>(List.of(number(parts.group("epoch"))));
        Arrays.stream(parts.group("release").split("\\.", -1)).forEach(part -> release.add(number(part)));
        String phase = parts.group("phase");
        String post = parts.group("bare") == null ? parts.group("post") : parts.group("bare");
        String dev = parts.group("dev");
        int rank = phase == null
                ? (post == null && dev != null ? 0 : 4)
                : phase.startsWith("a") ? 1 : phase.startsWith("b") ? 2 : 3;
        return Optional.of(new PythonVersion(
                release,
                List.of(
                        BigInteger.valueOf(rank),
                        number(parts.group("pre")),
                        post == null ? BigInteger.ZERO : number(post).add(BigInteger.ONE),
                        dev == null ? BigInteger.ONE : BigInteger.ZERO,
                        number(dev))));
    }

    private static BigInteger number(@Nullable String digits) {
        return digits == null || digits.isEmpty() ? BigInteger.ZERO : new BigInteger(digits);
    }

    @Override
    public int compareTo(PythonVersion other) {
        int order = compare(release, other.release, Math.max(release.size(), other.release.size()));
        return order == 0 ? compare(stage, other.stage, stage.size()) : order;
    }

    /** Whether it meets a PEP 440 specifier or a Poetry constraint. */
    boolean meets(String constraint) {
        return Arrays.stream(constraint.split("\\|++", -1))
                .anyMatch(choice ->
                        CLAUSE.matcher(choice).results().allMatch(clause -> meets(clause.group(1), clause.group(2))));
    }

    private boolean meets(String operator, String bound) {
        boolean wild = bound.endsWith(".*");
        PythonVersion other =
                parse(wild ? bound.substring(0, bound.length() - 2) : bound).orElse(null);
        if (other == null) {
            return bound.equals("*");
        }
        int order = compareTo(other);
        int size = other.release.size();
        boolean equal = wild ? compare(release, other.release, size) == 0 : order == 0;
        return switch (operator) {
            case "!=" -> !equal;
            case "<" -> order < 0;
            case "<=" -> order <= 0;
            case ">" -> order > 0;
            case ">=" -> order >= 0;
            case "~=" -> order >= 0 && compare(release, other.release, size - 1) == 0;
            case "~" -> order >= 0 && compare(release, other.release, Math.min(size, 3)) == 0;
            case "^" -> order >= 0 && compare(release, other.release, other.significant()) == 0;
            default -> equal;
        };
    }

    /** How many numbers there are up to the first that is not zero, the epoch included. */
    private int significant() {
        int count = 2;
        while (count < release.size() && release.get(count - 1).signum() == 0) {
            count++;
        }
        return count;
    }

    private static int compare(List<BigInteger> one, List<BigInteger> other, int length) {
        int order = 0;
        for (int i = 0; i < length && order == 0; i++) {
            order = (i < one.size() ? one.get(i) : BigInteger.ZERO)
                    .compareTo(i < other.size() ? other.get(i) : BigInteger.ZERO);
        }
        return order;
    }
}
