package dev.fixproof.api.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.api.testing.Visitor;
import org.junit.jupiter.api.Test;

class HotspotTest {
    private final Client admin = TestService.newTenant();

    @Test
    void aYoungProjectIsRankedAndToldThatItsHistoryIsTooShort() {
        Greeter.bareFinding(admin);
        assertThat(admin.get("/projects/shop/hotspots").each("findings")).containsExactly("1");
        Greeter.bareFinding(admin);

        Reply ranking = admin.get("/projects/shop/hotspots");
        assertThat(ranking.each("findings")).containsExactly("2");
        assertThat(ranking.text("backTest/result")).isEqualTo("too-little-history");
        assertThat(Visitor.of(admin).page("/hotspots").text()).contains("greet.sh", "Too little history");
        admin.get("/projects/absent/hotspots").problem(404, "not-found");
    }

    @Test
    void aFindingCountsOnceHoweverManyBranchesHaveIt() {
        Greeter.bareFinding(admin);
        TestService.superuser().sql("""
                        insert into findings (tenant_id, project, branch, identity, title, path, created_at)
                        select set_config('fixproof.tenant', ?::text, true)::uuid,
                               'shop', branch, n::text, 'A hole', '<b>' || n % 6, now() - n * interval '5 days'
                        from generate_series(1, 60) n, unnest('{main,next}'::text[]) branch""").param(admin.caller().tenant()).update();

        Reply ranking = admin.get("/projects/shop/hotspots?limit=2");
        assertThat(ranking.each("path")).containsExactly("<b>1", "<b>2");
        assertThat(ranking.each("findings")).containsExactly("10", "10");
        assertThat(ranking.text("backTest")).contains("\"findingsBefore\":43,\"findingsSince\":18", "\"inNewFiles\":1");
        assertThat(Visitor.of(admin).page("/hotspots?project=shop").text())
                .contains("<b>1", "Counting past findings", "of 18");
    }
}
