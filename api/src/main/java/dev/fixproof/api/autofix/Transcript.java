package dev.fixproof.api.autofix;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a loop and its model have said so far.
 *
 * @param files those to show besides the flagged one
 * @param turns what the model answered and what it was told of that, in turn
 */
record Transcript(List<String> files, List<String> turns) {
    Transcript plus(String turn) {
        return new Transcript(
                files, Stream.concat(turns.stream(), Stream.of(turn)).toList());
    }
}
