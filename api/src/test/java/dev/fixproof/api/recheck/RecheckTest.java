package dev.fixproof.api.recheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.api.testing.Visitor;
import dev.fixproof.core.tree.Tree;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RecheckTest {
    private final Client admin = TestService.newTenant();
    private final String finding = Greeter.finding(admin);

    @Test
    void aFixedFindingIsReopenedOnlyWhenItsAttackFiresAgain() {
        String unfixed = Greeter.finding(admin);
        Greeter.prove(admin, finding, Greeter.GOOD);

        assertThat(push("echo \"Hello $1\"")).isEqualTo("still-fixed");
        assertThat(push("exit 1")).isEqualTo("unknown");
        assertThat(admin.get(finding).text("verdict")).isEqualTo("fixable");

        assertThat(push("sh -c \"echo Hello $1\"")).isEqualTo("open");
        assertThat(admin.get(finding).json().path("verdict").isNull()).isTrue();
        assertThat(admin.get(finding).text("sourceDigest"))
                .isEqualTo(admin.get("/projects/shop").text("sourceDigest"));
        assertThat(admin.get("/audit").each("action")).containsOnlyOnce("finding.reopened");
        assertThat(admin.get(unfixed + "/rechecks").each("id")).isEmpty();
        assertThat(admin.get(finding + "/rechecks").body()).contains("substitution");
        assertThat(admin.newToken("viewer")
                        .get(finding + "/rechecks")
                        .expect(200)
                        .body())
                .doesNotContain("substitution");
        assertThat(Visitor.of(admin).page(finding).select("#rechecks").text())
                .containsSubsequence("Open again", "The attack", "Unknown", "Still fixed");
        assertThat(Visitor.of(admin.newToken("viewer"))
                        .page(finding)
                        .select("#rechecks")
                        .text())
                .contains("Open again")
                .doesNotContain("The attack");
    }

    private String push(String line) {
        Tree source = Greeter.tree("greet.sh", line + "\n");
        admin.put("/projects/shop/source", source).expect(200);
        return await().atMost(Duration.ofMinutes(2))
                .until(() -> admin.get(finding + "/rechecks").json().at("/items/0/result"), result -> result.isString())
                .asString();
    }
}
