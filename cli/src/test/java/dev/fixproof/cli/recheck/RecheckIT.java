package dev.fixproof.cli.recheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.cli.Example;
import dev.fixproof.cli.Run;
import dev.fixproof.core.patch.PatchResult;
import dev.fixproof.core.patch.Patches;
import dev.fixproof.core.tree.Folders;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecheckIT {

    @ParameterizedTest
    @CsvSource({"bound-parameter.diff,0,STILL FIXED", "moved-to-helper.diff,1,OPEN", "crashes-on-start.diff,3,UNKNOWN"})
    void saysWhetherTheHoleIsOpenInOneTree(String patch, int exit, String heading, @TempDir Path work)
            throws IOException {
        PatchResult result =
                Patches.apply(Folders.read(Example.SHOP.source()), Files.readAllBytes(Example.SHOP.patch(patch)));
        Tree tree = ((PatchResult.Applied) result).tree();
        Folders.write(tree, work.resolve("app"));

        Run run = Run.fixproof("recheck", "--source", work.resolve("app"), "--kit", Example.SHOP.kit());

        assertThat(run.out()).startsWith(heading);
        assertThat(run.exit()).isEqualTo(exit);
    }
}
