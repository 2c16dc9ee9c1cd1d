package dev.fixproof.core.tree;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern for whole paths, from the top of a tree.
 *
 * <p>{@code *}, {@code ?} and {@code [a-z]} stay within a name, {@code **} is any number of names, none included, and
 * <code>{a,b}</code> is either. A final slash means everything beneath. Matching never takes more steps than the
 * pattern's length times the path's.
 */
public final class Glob {
    private static final int MAX_LENGTH = 1024;
    private static final int MAX_ALTERNATIVES = 256;
    private static final Pattern CHOICE = Pattern.compile("\\{([^{}]*+)}");
    private static final Pattern TOKEN = Pattern.compile("\\[[!^]?+[^\\]]++]|.", Pattern.DOTALL);

    private final String pattern;
    private final List<List<Name>> alternatives;

    private Glob(String pattern, List<List<Name>> alternatives) {
        this.pattern = pattern;
        this.alternatives = alternatives;
    }

    public static Glob of(String pattern) {
        if (pattern.isBlank() || pattern.length() > MAX_LENGTH) {
            throw new FixproofException(
                    ErrorCode.INVALID_INPUT,
                    "A path pattern must have 1 to %d characters, as tests/** has.".formatted(MAX_LENGTH));
        }
        return new Glob(pattern, expand(pattern).stream().map(Glob::names).toList());
    }

    public boolean matches(RepoPath path) {
        String[] actual = path.value().split("/", -1);
        return alternatives.stream()
                .anyMatch(names ->
                        walk(names.size(), actual.length, at -> names.get(at).anyDepth(), (at, other) -> names.get(at)
                                .matches(actual[other])));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Glob glob && glob.pattern.equals(pattern);
    }

    @Override
    public int hashCode() {
        return pattern.hashCode();
    }

    @Override
    public String toString() {
        return pattern;
    }

    private static List<String> expand(String pattern) {
        List<String> plain = new ArrayList<>();
        Deque<String> pending = new ArrayDeque<>(List.of(pattern));
        while (!pending.isEmpty()) {
            String next = pending.pop();
            Matcher choice = CHOICE.matcher(next);
            if (choice.find()) {
                for (String option : choice.group(1).split(",", -1)) {
                    pending.push(next.substring(0, choice.start()) + option + next.substring(choice.end()));
                }
            } else {
                plain.add(next);
            }
            if (plain.size() + pending.size() > MAX_ALTERNATIVES) {
                throw new FixproofException(
                        ErrorCode.INVALID_INPUT,
                        "'%s' has more than %d alternatives; split it.".formatted(pattern, MAX_ALTERNATIVES));
            }
        }
        return plain;
    }

    private static List<Name> names(String pattern) {
        List<Name> names = new ArrayList<>();
        for (String name : (pattern.endsWith("/") ? pattern + "**" : pattern).split("/", -1)) {
            if (!name.isEmpty() && !name.equals(".")) {
                List<String> tokens = TOKEN.matcher(name)
                        .results()
                        .map(token -> token.group())
                        .toList();
                names.add(new Name(name.equals("**"), tokens));
            }
        }
        return names;
    }

    /** Only the latest star is ever widened: whatever an earlier one could take, it can take too. */
    private static boolean walk(int parts, int items, IntPredicate isStar, Fit fit) {
        int part = 0;
        int item = 0;
        int star = -1;
        int resume = 0;
        while (item < items) {
            if (part < parts && isStar.test(part)) {
                star = part++;
                resume = item;
            } else if (part < parts && fit.test(part, item)) {
                part++;
                item++;
            } else if (star >= 0) {
                part = star + 1;
                item = ++resume;
            } else {
                return false;
            }
        }
        while (part < parts && isStar.test(part)) {
            part++;
        }
        return part == parts;
    }

    private interface Fit {
        boolean test(int part, int item);
    }

    private record Name(boolean anyDepth, List<String> tokens) {
        boolean matches(String name) {
            int[] letters = name.codePoints().toArray();
            return walk(
                    tokens.size(),
                    letters.length,
                    at -> tokens.get(at).equals("*"),
                    (at, other) -> accepts(tokens.get(at), letters[other]));
        }

        private static boolean accepts(String token, int letter) {
            if (token.length() < 3) {
                return token.equals("?") || token.codePointAt(0) == letter;
            }
            boolean negated = token.charAt(1) == '!' || token.charAt(1) == '^';
            int[] set = token.substring(negated ? 2 : 1, token.length() - 1)
                    .codePoints()
                    .toArray();
            int at = 0;
            while (at < set.length) {
                int last = at + 2 < set.length && set[at + 1] == '-' ? at + 2 : at;
                if (set[at] <= letter && letter <= set[last]) {
                    return !negated;
                }
                at = last + 1;
            }
            return negated;
        }
    }
}
