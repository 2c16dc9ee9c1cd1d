package dev.fixproof.api.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BackTestTest {
    private static final LocalDate TODAY = LocalDate.of(2027, 6, 30);

    private final List<History.Day> days = new ArrayList<>();

    @Test
    void recentAndRepeatedFindingsOutrankAnOldHeap() {
        aYearOfHistory();

        assertThat(new History(days).rank(TODAY)).extracting(Hotspot::path).startsWith("busy");
    }

    @Test
    void itSaysWhenTheRankingWins() {
        aYearOfHistory();
        found("busy", 10, 8);
        found("legacy", 89, 2);

        assertThat(backTest().result()).isEqualTo(BackTest.Result.BETTER);
        assertThat(backTest().hits()).isEqualTo(new BackTest.Hits(1, 8, 2, 2, 0));
    }

    @Test
    void itSaysWhenCountingWins() {
        aYearOfHistory();
        found("legacy", 10, 12);

        assertThat(backTest().result()).isEqualTo(BackTest.Result.WORSE);
    }

    @Test
    void theLastQuarterHasNoSayInWhatIsPicked() {
        aYearOfHistory();
        for (int age = 0; age < 90; age++) {
            found("new", age, 1);
            found("a", age, 1);
        }

        assertThat(backTest().hits()).isEqualTo(new BackTest.Hits(1, 0, 0, 18, 90));
        assertThat(backTest().result()).isEqualTo(BackTest.Result.LEVEL);
    }

    @Test
    void tiesAreSharedAndNotBrokenByName() {
        for (String file : List.of("a", "b", "c", "d", "e")) {
            List.of(100, 120, 140, 160).forEach(age -> found(file, age, 1));
        }
        found("a", 5, 10);

        assertThat(backTest().hits()).isEqualTo(new BackTest.Hits(1, 2, 2, 2, 0));
    }

    @Test
    void aQuietQuarterOrAShortPastIsTooLittleHistory() {
        assertThat(backTest().result()).isEqualTo(BackTest.Result.TOO_LITTLE_HISTORY);
        aYearOfHistory();
        found("busy", 10, 9);

        assertThat(backTest().summary()).contains("too little history", "has 36, in 5 and on 5, and 9 since");
        assertThat(backTest().hits()).isNull();
    }

    private void aYearOfHistory() {
        found("legacy", 400, 30);
        List.of(90, 110, 130).forEach(age -> found("busy", age, 1));
        List.of("a", "b", "c").forEach(file -> found(file, 200, 1));
    }

    private void found(String path, int daysAgo, int findings) {
        days.add(new History.Day(path, TODAY.minusDays(daysAgo), findings));
    }

    private BackTest backTest() {
        return BackTest.of(new History(days), TODAY);
    }
}
