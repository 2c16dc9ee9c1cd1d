package dev.fixproof.api.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.json.Words;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** How pages write values. What is unknown is a dash, never a zero. */
public final class Show {
    private static final String UNKNOWN = "–";
    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH).withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern(
                    "d MMM uuuu, HH:mm:ss 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private static final Pattern UNSEEN = Pattern.compile("\\r(?!\\n)|[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[^\\t\\r\\n]]");

    private Show() {}

    public static String text(@Nullable String text) {
        return text == null || text.isEmpty() ? UNKNOWN : text;
    }

    /** {@code NOT_VERIFIED} reads "Not verified". */
    public static String word(@Nullable Enum<?> value) {
        return value == null ? UNKNOWN : StringUtils.capitalize(Words.of(value).replace('-', ' '));
    }

    public static String number(@Nullable Number number) {
        return number == null ? UNKNOWN : String.format(Locale.ROOT, "%,d", number.longValue());
    }

    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** In cents, or finer where cents would hide most of it. */
    public static String dollars(@Nullable BigDecimal amount) {
        if (amount == null) {
            return UNKNOWN;
        }
        boolean small = amount.compareTo(new BigDecimal("0.1")) < 0
                && amount.stripTrailingZeros().scale() > 2;
        return String.format(Locale.ROOT, small ? "$%.4f" : "$%,.2f", amount);
    }

    public static String millis(@Nullable Long millis) {
        if (millis == null) {
            return UNKNOWN;
        }
        return millis < 90_000
                ? String.format(Locale.ROOT, "%.1f s", millis / 1000.0)
                : number(Math.round(millis / 60_000.0)) + " min";
    }

    public static String moment(Instant time) {
        return MOMENT.format(time);
    }

    /** How long ago, within the last week; otherwise the day. */
    public static String when(Instant time) {
        Duration age = Duration.between(time, Instant.now());
        if (age.abs().toMinutes() == 0) {
            return "just now";
        }
        if (age.isNegative() || age.toDays() >= 7) {
            return DAY.format(time);
        }
        if (age.toHours() == 0) {
            return age.toMinutes() + " min ago";
        }
        return (age.toDays() == 0 ? count(age.toHours(), "hour") : count(age.toDays(), "day")) + " ago";
    }

    public static String digest(@Nullable String hex) {
        return hex == null ? UNKNOWN : start(hex.replaceFirst("^sha256:", ""), 12);
    }

    public static String atMost(String text, int length) {
        return text.length() <= length ? text : start(text, length) + "…";
    }

    /** Spells out control codes, and the marks that reorder or hide text, so that code reads as it runs. */
    public static String visibly(String code) {
        return UNSEEN.matcher(code)
                .replaceAll(match -> "‹U+%04X›".formatted(match.group().codePointAt(0)));
    }

    /** A program's output, without the codes that would colour a terminal. */
    public static String uncoloured(String log) {
        return log.replaceAll("\\e\\[[0-9;]*m", "");
    }

    public static String inUrl(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    private static String start(String text, int length) {
        return text.substring(0, Math.min(length, text.length()));
    }
}
