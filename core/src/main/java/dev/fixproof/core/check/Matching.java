package dev.fixproof.core.check;

import dev.fixproof.core.kit.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds one answer against a {@link Match}. Its searches must see the output before {@link #misses} is asked. */
final class Matching {
    private final Match match;
    private final List<Search> contains;
    private final List<Search> lacks;
    private final List<Search> regexes;
    private boolean gaveUpOnHeader;

    Matching(Match match) {
        this.match = match;
        this.contains = match.contains().stream().map(Search::forText).toList();
        this.lacks = match.lacks().stream().map(Search::forText).toList();
        this.regexes = Stream.ofNullable(match.matches())
                .map(regex -> Search.forRegex(Pattern.compile(regex)))
                .toList();
    }

    List<Search> searches() {
        return Stream.of(contains, regexes, lacks).flatMap(List::stream).toList();
    }

    /** Each part that does not hold, in words. */
    List<String> misses(Answer answer) {
        List<String> misses = new ArrayList<>();
        Integer status = answer.ofScript() ? match.exit() : match.status();
        if (status != null && !Objects.equals(status, answer.status())) {
            misses.add("%s, where %d is expected".formatted(answer.ending(), status));
        }
        for (int i = 0; i < contains.size(); i++) {
            if (contains.get(i).hit().isEmpty()) {
                misses.add("the answer lacks \"%s\"".formatted(match.contains().get(i)));
            }
        }
        lacks.forEach(search -> search.hit().ifPresent(hit -> misses.add("the answer holds \"%s\"".formatted(hit))));
        if (regexes.stream().anyMatch(search -> search.hit().isEmpty())) {
            misses.add("nothing in the answer matches /%s/".formatted(match.matches()));
        }
        match.header().forEach((name, regex) -> {
            if (answer.header(name).stream().noneMatch(value -> holds(regex, value))) {
                misses.add("no %s header matches /%s/".formatted(name, regex));
            }
        });
        return misses;
    }

    /** True if the part of an answer that never came could not have undone the match. */
    boolean holdsOnPartOfAnAnswer() {
        return lacks.isEmpty();
    }

    boolean gaveUp() {
        return gaveUpOnHeader || regexes.stream().anyMatch(Search::gaveUp);
    }

    Optional<Search> firstHit() {
        return searches().stream().filter(search -> search.hit().isPresent()).findFirst();
    }

    private boolean holds(String regex, String value) {
        Search search = Search.forRegex(Pattern.compile(regex));
        search.scan(new Search.Window(value, true, true));
        gaveUpOnHeader |= search.gaveUp();
        return search.hit().isPresent();
    }
}
