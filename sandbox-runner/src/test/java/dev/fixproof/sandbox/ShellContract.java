package dev.fixproof.sandbox;

import static dev.fixproof.sandbox.Cells.AMPLE;
import static dev.fixproof.sandbox.Cells.output;
import static dev.fixproof.sandbox.Cells.run;
import static dev.fixproof.sandbox.Cells.shell;
import static dev.fixproof.sandbox.Cells.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec.KitPlace;
import dev.fixproof.core.sandbox.Command;
import dev.fixproof.core.sandbox.Container;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Limit;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.core.sandbox.Sandbox;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import dev.fixproof.sandbox.Cells.Ran;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.output.CountingOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What commands see and how each limit stops them, with any image's shell. One container must outlast it all. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ShellContract {
    private static final Limits SMALL = new Limits(64L << 20, 32, 1, 8L << 20);

    protected Cell cell;
    protected Container app;

    protected abstract Sandbox sandbox();

    protected abstract String image();

    @BeforeAll
    protected void openCell() {
        cell = sandbox().open(Cells.spec(image(), SMALL, KitPlace.APP));
        app = cell.app();
    }

    @AfterAll
    protected void closeCell() {
        cell.close();
    }

    @Test
    void isolationIsConfirmed() {
        assertThat(cell.isolation().holds()).as("%s", cell.isolation()).isTrue();
    }

    @Test
    void argumentsVariablesAndStdinArriveAsTheyAre() {
        String awkward = "-n 'a' \"b\" $HOME `id` \\n %s é\n\n";
        Command command = new Command(
                List.of("sh", "-c", "printf '%s|%s|' \"$1\" \"$V\"; cat; echo oops >&2; exit 3", "sh", awkward),
                Map.of("V", awkward),
                awkward + "\0001",
                AMPLE);

        Ran ran = run(app, command);

        assertThat(ran.stdout()).isEqualTo(awkward + "|" + awkward + "|" + awkward + "\0001");
        assertThat(ran.exit().code()).isEqualTo(3);
        assertThat(ran.exit().stderr()).isEqualTo("oops\n");
        assertThat(output(app, "echo \"[$V]\"; cat; pwd")).isEqualTo("[]\n/app");
    }

    @Test
    void whatCannotBeExecutedEndsWith126OrAbove() {
        assertThat(run(app, new Command(List.of("no-such-program"), Map.of(), "", AMPLE))
                        .exit()
                        .code())
                .isEqualTo(127);
        assertThat(run(app, "echo \0").exit().code()).isEqualTo(126);
        assertThat(run(app, Command.shell("true", Map.of("a;b", "c"), AMPLE))
                        .exit()
                        .code())
                .isEqualTo(126);
    }

    @Test
    void aKilledCommandDoesNotShowItsVariables() {
        Exit exit = run(app, Command.shell("kill -9 $$", Map.of("FLAG", "secret"), AMPLE))
                .exit();

        assertThat(exit.code()).isEqualTo(137);
        assertThat(exit.stderr()).doesNotContain("secret");
    }

    @Test
    void aCommandMaySignalItsWholeProcessGroup() {
        assertThat(run(app, "kill -TERM $$; sleep 5").exit().code()).isEqualTo(143);
        assertThat(run(app, "trap '' TERM INT; kill 0; kill -INT 0; exit 5")
                        .exit()
                        .code())
                .isEqualTo(5);
    }

    @Test
    void theAgentIsOutOfACommandsReach() {
        Ran ran = run(app, """
                for signal in KILL STOP TERM INT HUP SEGV; do kill -s $signal 1; done
                for pid in 1 $PPID; do
                  for file in fd/0 fd/1 mem environ; do (: </proc/$pid/$file) 2>/dev/null && echo opened $pid/$file; done
                done
                for fd in 3 4 5 6 10 11 255; do sh -c "[ -e /proc/self/fd/$fd ]" && echo holds $fd; done
                printf '\\036%032d 0\\n' 0
                exit 4""");

        assertThat(ran.stdout()).isEqualTo("\036" + "0".repeat(32) + " 0\n");
        assertThat(ran.exit().code()).isEqualTo(4);
    }

    @Test
    void aCommandThatKillsEverythingHasNoExitCodeAndIsNoTimeout() {
        Exit exit = run(app, "kill -9 -1; exit 0").exit();

        assertThat(exit.code()).isNull();
        assertThat(exit.limitsHit()).isEmpty();
    }

    @Test
    void noProcessOutlivesItsCommand() {
        String pid = output(app, "setsid sleep 100 & echo $!");

        assertThat(run(app, "test -e /proc/" + pid).exit().code()).isEqualTo(1);
    }

    @Test
    void aHangIsATimeout() {
        Exit exit = run(app, Command.shell("trap '' TERM; sleep 100", Map.of(), Duration.ofMillis(200)))
                .exit();

        assertThat(exit.code()).isNull();
        assertThat(exit.limitsHit()).containsExactly(Limit.TIME);
        assertThat(output(app, "echo alive")).isEqualTo("alive");
    }

    @Test
    void aForkStormIsContained() {
        Exit exit = run(app, Command.shell("f() { f | f & }; f; exec sleep 100", Map.of(), Duration.ofMillis(600)))
                .exit();

        assertThat(exit.limitsHit()).contains(Limit.PROCESSES);
        assertThat(run(app, "true").exit().limitsHit()).isEmpty();
        assertThat(output(app, "set -- /proc/[0-9]*; echo $#")).isEqualTo("3");
        assertThat(app.limitsHit()).contains(Limit.PROCESSES);
    }

    @Test
    void aMemoryHogIsKilled() {
        Exit exit =
                run(app, "exec dd if=/dev/zero of=/dev/null bs=200M count=1").exit();

        assertThat(exit.code()).isEqualTo(137);
        assertThat(exit.limitsHit()).containsExactly(Limit.MEMORY);
        assertThat(run(app, "true").exit().succeeded()).isTrue();
    }

    @Test
    void aDiskFillerIsStopped() {
        for (String file : List.of("/tmp/filler", "/app/filler")) {
            Exit exit = run(app, "cat /dev/zero >" + file).exit();

            assertThat(exit.succeeded()).isFalse();
            assertThat(exit.limitsHit()).containsExactly(Limit.DISK);
            assertThat(run(app, "rm " + file).exit().limitsHit()).isEmpty();
        }
    }

    @Test
    void endlessOutputIsCutOff() {
        CountingOutputStream counted = new CountingOutputStream(OutputStream.nullOutputStream());

        Exit exit = app.run(shell("cat /dev/zero"), counted);

        assertThat(exit.code()).isNull();
        assertThat(exit.limitsHit()).containsExactly(Limit.OUTPUT);
        assertThat(counted.getByteCount()).isEqualTo(Container.OUTPUT_LIMIT);
        assertThat(output(app, "echo clean")).isEqualTo("clean");
    }

    @Test
    void anUploadKeepsModesLinksAndLongNames() {
        String deep = "folder/".repeat(20) + "é.txt";
        Tree files = Tree.of(Map.of(
                new RepoPath(deep), TreeFile.of("deep"),
                new RepoPath("link"), TreeFile.of(TreeFile.Kind.LINK, "tool".getBytes(StandardCharsets.UTF_8)),
                new RepoPath("tool"),
                        TreeFile.of(TreeFile.Kind.EXECUTABLE, "#!/bin/sh\necho ran".getBytes(StandardCharsets.UTF_8))));

        assertThat(app.upload(files)).isTrue();
        assertThat(output(app, "./link && echo er >>%s && cat %s".formatted(deep, deep)))
                .isEqualTo("ran\ndeeper");
    }

    @Test
    void anUploadThatDoesNotFitFailsAndIsNeverRun() {
        assertThat(app.upload(tree("big", "\ntouch /tmp/leaked\n".repeat(500_000))))
                .isFalse();
        assertThat(output(app, "rm -f big; test -e /tmp/leaked; echo $?")).isEqualTo("1");
    }

    @Test
    void theKitCannotBeChanged() {
        assertThat(run(app, "touch /kit/early").exit().succeeded()).isFalse();
        run(app, "mkdir bin; echo 'exit 1' >bin/tar; chmod +x bin/tar");

        cell.installKit(tree("sub/attack.sh", "original"));

        run(
                cell.scripts(),
                "rm -r bin; cd /kit; chmod 777 . sub sub/*; echo x >sub/attack.sh; mv sub other; touch new");
        assertThat(output(cell.scripts(), "ls /kit; cat /kit/sub/attack.sh")).isEqualTo("sub\noriginal");
    }
}
