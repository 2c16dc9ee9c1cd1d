package dev.fixproof.core.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TwinsTest {
    private record Known(int occurrence, int line, boolean open) implements Earlier {}

    private static List<Known> openAt(int... lines) {
        return IntStream.range(0, lines.length)
                .mapToObj(i -> new Known(i, lines[i], true))
                .toList();
    }

    @Example
    void whenOneOfThreeIsFixedTheOthersKeepTheirFindings() {
        assertThat(Twins.occurrences(new int[] {19, 29}, openAt(10, 20, 30))).containsExactly(1, 2);
        assertThat(Twins.occurrences(new int[] {10, 29}, openAt(10, 20, 30))).containsExactly(0, 2);
    }

    @Example
    void aCopyAboveTheOriginalIsTheNewOne() {
        assertThat(Twins.occurrences(new int[] {3, 21}, openAt(20))).containsExactly(1, 0);
    }

    @Example
    void twinsThatAllMoveKeepTheirOrder() {
        assertThat(Twins.occurrences(new int[] {20, 30}, openAt(10, 20))).containsExactly(0, 1);
    }

    @Example
    void aTwinThatReturnsReopensItsFinding() {
        assertThat(Twins.occurrences(new int[] {10, 20}, List.of(new Known(0, 10, false), new Known(1, 19, true))))
                .containsExactly(0, 1);
    }

    @Property(seed = "5", tries = 200)
    void linesThatStayKeepTheirFindingsWhicheverOthersGo(
            @ForAll Set<@IntRange(min = 1, max = 60) Integer> lines, @ForAll Set<@IntRange(max = 60) Integer> gone) {
        int[] before = lines.stream().mapToInt(line -> line).sorted().toArray();
        int[] staying =
                IntStream.range(0, before.length).filter(i -> !gone.contains(i)).toArray();

        assertThat(Twins.occurrences(IntStream.of(staying).map(i -> before[i]).toArray(), openAt(before)))
                .isEqualTo(staying);
    }
}
