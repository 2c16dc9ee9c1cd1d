package dev.fixproof.core.report;

import dev.fixproof.core.report.Alert.Kind;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises the alerts whose text may quote a secret. Few formats say so outright, so it errs towards yes. */
final class Secrets {
    private static final Set<String> CWES = Set.of("CWE-256", "CWE-259", "CWE-260", "CWE-321", "CWE-540", "CWE-798");
    private static final Set<String> RULES = Set.of("b105", "b106", "b107", "g101", "s105", "s106", "s107");
    private static final List<String> TOOLS =
            List.of("secret", "leaks", "trufflehog", "ggshield", "gitguardian", "nosey", "kingfisher", "credscan");
    private static final List<String> CLUES = List.of("secret", "key", "token", "passw", "credential");
    private static final Pattern HARD_CODED = Pattern.compile(
            "(?:hard.?coded|exposed|leaked|detected|embedded).{0,30}(?:secret|key|token|passw|credential)"
                    + "|(?:secret|key|token|password|credential)s?.{1,10}(?:hard.?coded|exposed|exposure|disclos|leak)"
                    + "|passwords and secrets|secrets passed");
    private static final Pattern RULE_WORDS = Pattern.compile("secret|(?:private|api|access).?(?:key|token)");

    private Secrets() {}

    static void classify(Draft draft) {
        // An advisory about a package's built-in password quotes nothing of the user's.
        if (draft.kind != Kind.DEPENDENCY && isSecret(draft)) {
            draft.kind = Kind.SECRET;
        }
    }

    private static boolean isSecret(Draft draft) {
        String rule = draft.rule.toLowerCase(Locale.ROOT);
        String names = draft.title == null ? rule : rule + "\n" + draft.title.toLowerCase(Locale.ROOT);
        return !Collections.disjoint(CWES, draft.cwes)
                || RULES.contains(rule)
                || mentions(draft.scan.tool().toLowerCase(Locale.ROOT), TOOLS)
                || (mentions(names, CLUES)
                        && (RULE_WORDS.matcher(rule).find()
                                || HARD_CODED.matcher(names).find()));
    }

    private static boolean mentions(String text, List<String> words) {
        for (String word : words) {
            if (text.contains(word)) {
                return true;
            }
        }
        return false;
    }

    static boolean tagged(List<String> tags) {
        return tags.stream().anyMatch(tag -> tag.equalsIgnoreCase("secret") || tag.equalsIgnoreCase("secrets"));
    }

    static @Nullable String withoutQuery(@Nullable String url) {
        return url == null || url.indexOf('?') < 0 ? url : url.substring(0, url.indexOf('?'));
    }
}
