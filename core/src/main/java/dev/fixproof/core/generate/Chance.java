package dev.fixproof.core.generate;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** The random values that payloads are made of. */
record Chance(RandomGenerator random) {
    private static final List<String> WORDS = List.of(("acorn amber anchor apple badger barley basket beacon birch"
                    + " bridge candle canyon cedar cherry clover comet copper cotton daisy ember falcon fennel garden"
                    + " ginger harbor hazel heron island ivory juniper kettle lantern lemon linen maple marble meadow"
                    + " mitten nutmeg olive orchard otter pebble pepper pillow plum quartz rabbit raven ribbon river"
                    + " saddle sparrow spruce summer thistle timber tulip valley velvet walnut willow winter yarrow")
            .split(" ", -1));

    /** For one start of one side. */
    Map<String, String> forStage() {
        String secret = random.ints(6, 0, WORDS.size()).mapToObj(WORDS::get).collect(joining(" "));
        return Map.of("name", letters(), "dir", "/tmp/" + letters(), "secret", secret);
    }

    /**
     * For one attack. {@code answer} is both a*b and c+d. It always has ten digits and fits a 32-bit integer, and the
     * digits of its operands, however they are cut or joined, do not spell it.
     */
    Map<String, String> forAttack() {
        int a = factor();
        int b = factor();
        int c = random.nextInt(200_000_000, 800_000_000);
        Map<String, String> values = new HashMap<>();
        Map.of("a", a, "b", b, "c", c, "d", a * b - c, "answer", a * b, "guess", a * b)
                .forEach((name, number) -> values.put(name, number.toString()));
        values.put("token", letters());
        return values;
    }

    /** Looks just like a right guess to anything that does not do the sum. */
    String wrongGuess(String answer) {
        String guess = String.valueOf(factor() * factor());
        return guess.equals(answer) ? wrongGuess(answer) : guess;
    }

    private int factor() {
        return random.nextInt(32_000, 46_000);
    }

    /** No vowels, so that a filter on words never trips over a name by luck. */
    private String letters() {
        String consonants = "bdfgjkmnqvwxz";
        return random.ints(9, 0, consonants.length())
                .mapToObj(index -> consonants.substring(index, index + 1))
                .collect(joining());
    }
}
