package dev.fixproof.api.finding;

import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Narrows a list of findings by the table {@code finding_words}. If few findings have all the words, only those are
 * read. If many have, reading in the wanted order soon fills a page.
 */
@Component
class WordIndex {
    /** Reading and sorting this many findings takes a few tens of milliseconds. */
    private static final int FEW = 10_000;

    /** So does fetching this many entries of the index. */
    private static final int MOST_ENTRIES = 200_000;

    private static final int MOST_WORDS = 12;
    private static final int KEY_LENGTH = 40;
    private static final RowMapper<Spread> SPREADS = Rows.of(Spread.class);

    /** How many findings have a word from {@code word} up to {@code beyond}, and which lie at either end. */
    record Spread(String word, String beyond, long size, long firstSeq, long lastSeq) {}

    private final JdbcClient jdbc;

    WordIndex(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The database splits the text, so that a search and the index agree on what a word is. */
    List<String> wordsOf(@Nullable String text) {
        if (text == null || text.isBlank()) {
            return List.of();
        }
        String words = Sql.of("select search_words(?)", text)
                .on(jdbc)
                .query(String.class)
                .single();
        return Arrays.stream(words.split(" ", -1))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** Adds conditions that every finding with all the words, and words that so start, meets. Others may too. */
    Sql narrow(Sql findings, List<String> starts, List<String> wholeWords) {
        List<Spread> rarestFirst = Stream.concat(
                        keys(starts).map(key -> spread(key.text(), key.end())),
                        // No word holds a space, or anything that sorts before one.
                        keys(wholeWords).map(key -> spread(key.text(), key.text() + " ")))
                .limit(MOST_WORDS)
                .flatMap(Optional::stream)
                .sorted(Comparator.comparingLong(Spread::size))
                .toList();
        rarestFirst.forEach(spread -> findings.then("and seq between ? and ?", spread.firstSeq(), spread.lastSeq()));
        // The subquery hides the array's length, so that the planner looks each one up, whatever the order wanted.
        fewWithAll(rarestFirst).ifPresent(seqs -> findings.then("and seq = any(array(select unnest(?)))", seqs));
        return findings;
    }

    private static Stream<Prefix> keys(List<String> words) {
        return words.stream().distinct().map(word -> Prefix.of(word, KEY_LENGTH));
    }

    private Optional<long[]> fewWithAll(List<Spread> rarestFirst) {
        List<Spread> affordable = new ArrayList<>();
        long entries = 0;
        for (Spread spread : rarestFirst) {
            entries += spread.size();
            if (entries <= MOST_ENTRIES) {
                affordable.add(spread);
            }
        }
        if (affordable.isEmpty() || (affordable.size() == 1 && affordable.get(0).size() > FEW)) {
            return Optional.empty();
        }
        long[] shared = seqs(affordable.get(0));
        for (int next = 1; next < affordable.size() && shared.length > FEW; next++) {
            long[] others = seqs(affordable.get(next));
            shared = LongStream.of(shared)
                    .filter(seq -> Arrays.binarySearch(others, seq) >= 0)
                    .toArray();
        }
        return shared.length <= FEW ? Optional.of(shared) : Optional.empty();
    }

    /** Empty for a start that so many different words share that counting them is not worth it. */
    private Optional<Spread> spread(String word, String beyond) {
        return Sql.of("""
                        select ?::text as word, ?::text as beyond, coalesce(sum(size), 0) as size,
                               coalesce(min(first_seq), 0) as first_seq, coalesce(max(last_seq), 0) as last_seq
                        from (select size, first_seq, last_seq from finding_words where word >= ? and word < ? limit ?) entries
                        having count(*) <= ?""", word, beyond, word, beyond, FEW + 1, FEW)
                .on(jdbc)
                .query(SPREADS)
                .optional();
    }

    private long[] seqs(Spread spread) {
        return Sql.of("select seqs from finding_words where word >= ? and word < ?", spread.word(), spread.beyond())
                .on(jdbc)
                .query((row, number) -> (Long[]) row.getArray(1).getArray())
                .list()
                .stream()
                .flatMap(Arrays::stream)
                .mapToLong(Long::longValue)
                .sorted()
                .toArray();
    }
}
