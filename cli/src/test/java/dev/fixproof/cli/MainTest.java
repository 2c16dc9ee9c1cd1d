package dev.fixproof.cli;

import static dev.fixproof.cli.Run.fixproof;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void noCommandIsAWrongCallThatListsTheCommands() {
        Run run = fixproof();

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("Commands:", "completion");
    }

    @Test
    void aMistypedCommandGetsASuggestion() {
        Run run = fixproof("completoin");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("Did you mean", "completion");
    }

    @Test
    void everyCommandHasHelpAndCompletion() {
        String script = fixproof("completion").out();

        assertThat(Commands.neededFor(new String[0]).keySet()).allSatisfy(name -> {
            Run help = fixproof(name, "--help");
            assertThat(help.exit()).isZero();
            assertThat(help.out()).contains("Usage: fixproof " + name);
            assertThat(script).contains(name);
        });
    }
}
