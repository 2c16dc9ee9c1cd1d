package dev.fixproof.core.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** What two answers of the baseline have in common, with a gap at each word where they differ. */
final class WordPattern {
    /** Times, UUIDs and base64 stay whole, so that no part of one counts as stable by chance. */
    private static final String TEXT_BREAKS = " \t\r\n<>\"'`,;&|(){}[]=?";

    private static final String URL_BREAKS = TEXT_BREAKS + "/#";
    /** Aligning takes time in the square of the words that differ. */
    private static final int MAX_ALIGNED = 8000;

    private static final int EXCERPT = 60;

    /** Where a text first leaves the pattern, and what stood there. */
    record Change(String before, String after) {}

    /** The baseline's words from {@code start} to {@code end} may be any {@code fewest} to {@code most} others. */
    private record Gap(int start, int end, int fewest, int most) {}

    private final String breaks;
    private final Words words;
    private final List<Gap> gaps;

    private WordPattern(String baseline, String again, String breaks) {
        this.breaks = breaks;
        this.words = new Words(baseline, breaks);
        this.gaps = baseline.equals(again) ? List.of() : gaps(words, new Words(again, breaks));
    }

    static WordPattern ofTexts(String baseline, String again) {
        return new WordPattern(baseline, again, TEXT_BREAKS);
    }

    static WordPattern ofUrls(String baseline, String again) {
        return new WordPattern(baseline, again, URL_BREAKS);
    }

    boolean fits(String text) {
        return firstDifference(text).isEmpty();
    }

    Optional<Change> firstDifference(String text) {
        Words answer = new Words(text, breaks);
        NavigableSet<Integer> places = new TreeSet<>(List.of(0));
        List<Gap> stops = new ArrayList<>(gaps);
        stops.add(new Gap(words.size(), words.size(), 0, 0));
        int from = 0;
        for (Gap gap : stops) {
            NavigableSet<Integer> next = new TreeSet<>();
            int bestPlace = places.first();
            int bestRun = -1;
            for (int place : places) {
                int run = commonRun(from, gap.start(), answer, place);
                if (run > bestRun) {
                    bestRun = run;
                    bestPlace = place;
                }
                if (from + run == gap.start()) {
                    int last = Math.min(answer.size(), place + run + gap.most());
                    IntStream.rangeClosed(place + run + gap.fewest(), last).forEach(next::add);
                }
            }
            if (next.isEmpty()) {
                return Optional.of(new Change(words.excerpt(from + bestRun), answer.excerpt(bestPlace + bestRun)));
            }
            places = next;
            from = gap.end();
        }
        return places.contains(answer.size())
                ? Optional.empty()
                : Optional.of(new Change("", answer.excerpt(places.last())));
    }

    private int commonRun(int from, int to, Words answer, int place) {
        int run = 0;
        while (from + run < to
                && place + run < answer.size()
                && words.get(from + run).equals(answer.get(place + run))) {
            run++;
        }
        return run;
    }

    private static List<Gap> gaps(Words first, Words second) {
        List<Gap> gaps = new ArrayList<>();
        if (first.size() == second.size()) {
            IntStream.range(0, first.size())
                    .filter(i -> !first.get(i).equals(second.get(i)))
                    .forEach(i -> gaps.add(new Gap(i, i + 1, 1, 1)));
        } else if (Math.max(first.size(), second.size()) <= MAX_ALIGNED) {
            for (AbstractDelta<String> delta : DiffUtils.diff(first, second, new MyersDiffWithLinearSpace<>())
                    .getDeltas()) {
                int start = delta.getSource().getPosition();
                int size = delta.getSource().size();
                int other = delta.getTarget().size();
                gaps.add(new Gap(start, start + size, Math.min(1, Math.min(size, other)), 2 * Math.max(size, other)));
            }
        }
        return gaps;
    }

    /** A text as words, and single characters between them. */
    private static final class Words extends AbstractList<String> {
        private final String text;
        private final int[] starts;

        Words(String text, String breaks) {
            this.text = text;
            this.starts = IntStream.rangeClosed(0, text.length())
                    .filter(i -> i == 0
                            || i == text.length()
                            || breaks.indexOf(text.charAt(i)) >= 0
                            || breaks.indexOf(text.charAt(i - 1)) >= 0)
                    .toArray();
        }

        @Override
        public String get(int index) {
            return text.substring(starts[index], starts[index + 1]);
        }

        @Override
        public int size() {
            return starts.length - 1;
        }

        String excerpt(int index) {
            String bytes = text.substring(starts[index], Math.min(text.length(), starts[index] + EXCERPT));
            return new String(bytes.getBytes(ISO_8859_1), UTF_8);
        }
    }
}
