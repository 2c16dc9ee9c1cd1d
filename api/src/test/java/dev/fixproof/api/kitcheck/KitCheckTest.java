package dev.fixproof.api.kitcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KitCheckTest {
    private final Client admin = TestService.newTenant();

    @Test
    void confirmsOneFindingAndNotAnotherThatWaitsBehindIt() {
        String open = Greeter.finding(admin);
        String sound = Greeter.finding(admin);
        admin.put(sound + "/source", Greeter.tree("greet.sh", "echo \"Hello $1\"\n"))
                .expect(200);

        String first = admin.post(open + "/kit-checks", Map.of()).expect(202).text("id");
        Reply second = admin.post(sound + "/kit-checks?wait=120", Map.of()).expect(200);

        Reply confirmed = admin.get("/kit-checks/" + first).expect(200);
        assertThat(confirmed.json().at("/result/exploitable").asBoolean()).isTrue();
        assertThat(confirmed.json().at("/result/grade").asString()).isEqualTo("weak");
        assertThat(second.json().at("/result/exploitable").asBoolean(true)).isFalse();
        assertThat(second.json().at("/result/missing/0/reason").asString()).isEqualTo("not-reproduced");
        assertThat(admin.get(open + "/kit-checks").json().at("/items/0/id").asString())
                .isEqualTo(first);

        admin.newToken("fixer").get("/kit-checks/" + first).problem(403, "forbidden");
        admin.newToken("viewer").get(open + "/kit-checks").problem(403, "forbidden");
        admin.newToken("engineer", "other").get("/kit-checks/" + first).problem(404, "not-found");
        TestService.newTenant().get("/kit-checks/" + first).problem(404, "not-found");
    }

    @Test
    void saysWhatTheFindingLacks() {
        assertThat(admin.post(Greeter.bareFinding(admin) + "/kit-checks", Map.of())
                        .problem(409, "conflict"))
                .contains("no source");
    }
}
