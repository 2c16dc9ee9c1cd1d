package dev.fixproof.api.verification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.core.fault.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QueueTest {
    private final Client admin = TestService.newTenant();
    private final String finding = Greeter.finding(admin);

    @Test
    void aWebProcessAnswersEveryWaiterWhenAnotherEndsTheProof() {
        admin.capped(Map.of("concurrency", 1));
        String endless = submit(Greeter.ENDLESS);
        try (var web = TestService.start(
                "--fixproof.role=web",
                "--server.tomcat.threads.max=4",
                "--server.tomcat.threads.min-spare=2",
                "--fixproof.database.pool-size=2")) {
            Client elsewhere = new Client(
                    "http://127.0.0.1:" + web.getEnvironment().getProperty("local.server.port"),
                    admin.token(),
                    Map.of());
            Reply queued = elsewhere
                    .post(finding + "/patches?wait=1", Map.of("patch", Greeter.UNAPPLIABLE))
                    .expect(202);
            assertThat(queued.json().get("outcome").isNull()).isTrue();
            assertThat(queued.text("status")).isEqualTo("queued");

            List<CompletableFuture<Reply>> waiters = Stream.generate(
                            () -> elsewhere.sendAsync("GET", "/verifications/" + queued.id() + "?wait=300", null))
                    .limit(40)
                    .toList();
            elsewhere.post(endless + "/cancel", null).expect(200);

            assertThat(waiters)
                    .allSatisfy(waiter -> assertThat(waiter.join().expect(200).text("outcome"))
                            .isEqualTo("not-verified"));
        }
    }

    @Test
    void cancellingStopsTheProofAndARerunStartsAnother() {
        String verification = submit(Greeter.ENDLESS);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> admin.get(verification).text("progress/patched") != null);
        admin.post(verification + "/rerun", null).problem(409, "conflict");

        Reply cancelled = admin.post(verification + "/cancel", null).expect(200);

        assertThat(List.of(cancelled.text("status"), cancelled.text("outcome"), cancelled.text("error/cause")))
                .containsExactly("cancelled", "error", "cancelled");
        await().atMost(Duration.ofSeconds(25))
                .until(() -> !admin.get(verification).text("sandboxMillis").equals("0"));
        assertThat(admin.get(finding).text("verdict")).isNull();

        Reply again = admin.post(verification + "/rerun", null).expect(202);
        assertThat(again.text("attemptId")).isEqualTo(cancelled.text("attemptId"));
        admin.post("/verifications/" + again.id() + "/cancel", null).expect(200);
    }

    @Test
    void oneTenantsBacklogDoesNotHoldUpAnothersPatch() {
        admin.capped(Map.of("concurrency", 2, "queueLength", 30));
        List<String> backlog =
                Stream.generate(() -> submit(Greeter.ENDLESS)).limit(30).toList();
        try {
            Reply full = admin.post(finding + "/patches", Map.of("patch", Greeter.GOOD));
            assertThat(full.problem(429, "queue-full")).contains("30");
            assertThat(full.response().headers().firstValue("Retry-After")).isPresent();
            assertThat(admin.get(finding + "/attempts").each("id")).hasSize(30);

            Client other = TestService.newTenant();
            String single = other.post(Greeter.finding(other) + "/patches", Map.of("patch", Greeter.UNAPPLIABLE))
                    .id();
            admin.post(backlog.get(0) + "/cancel", null).expect(200);

            other.get("/verifications/" + single + "?wait=25").expect(200);
            assertThat(admin.get("/verifications?status=queued").each("id")).hasSizeGreaterThanOrEqualTo(27);
        } finally {
            TestService.operator().delete("/tenants/" + admin.caller().tenant()).expect(204);
        }
    }

    @Test
    void anInfrastructureFaultIsRetriedAndEndsAsAnErrorThatCostsNoAttempt() {
        admin.put(
                        finding + "/kit",
                        Greeter.tree("fixproof.yml", Greeter.MANIFEST.replace("fixproof/python", "fixproof/absent")))
                .expect(200);
        Client fixer = admin.newToken("fixer");

        Reply failed = Greeter.prove(fixer, finding, Greeter.GOOD);

        assertThat(failed.text("outcome")).isEqualTo("error");
        assertThat(failed.text("error/cause")).isEqualTo("image-unavailable");
        assertThat(runsOf(failed.id())).isEqualTo(3);
        assertThat(admin.get(finding).text("verdict")).isNull();
        assertThat(fixer.get(finding + "/brief").text("attemptsLeft")).isEqualTo("10");
    }

    @Test
    void aDeadWorkersJobRunsAgainAndItsLateResultIsDropped() {
        admin.capped(Map.of("concurrency", 1));
        String blocker = submit(Greeter.ENDLESS);
        UUID id = UUID.fromString(admin.get(submit(Greeter.UNAPPLIABLE)).id());
        UUID tenant = admin.caller().tenant();
        Tenancy tenancy = TestService.bean(Tenancy.class);
        // What a worker leaves behind when it dies in mid-proof.
        VerificationStore.Run lost = tenancy.get(
                        tenant, () -> TestService.bean(VerificationStore.class).start(id))
                .orElseThrow();
        TestService.superuser()
                .sql("""
                        insert into sandbox_jobs (task_name, task_instance, execution_time, picked, picked_by, last_heartbeat, version)
                        values ('prove', ?, now(), true, 'dead', now() - interval '21 seconds', 1)""")
                .param(tenant + " " + id + " " + UUID.randomUUID())
                .update();
        admin.post(blocker + "/cancel", null).expect(200);

        assertThat(admin.get("/verifications/" + id + "?wait=60").expect(200).text("outcome"))
                .isEqualTo("not-verified");
        assertThat(runsOf(id.toString())).isEqualTo(2);
        assertThat(tenancy.get(tenant, () -> TestService.bean(ProofQueue.class)
                        .end(lost, Verification.Status.DONE, lost.failure(ErrorCode.INTERNAL, "Late."))))
                .isFalse();
    }

    private String submit(String patch) {
        return "/verifications/"
                + admin.post(finding + "/patches", Map.of("patch", patch)).id();
    }

    private static int runsOf(String id) {
        return TestService.superuser()
                .sql("select runs from verifications where id = ?::uuid")
                .param(id)
                .query(Integer.class)
                .single();
    }
}
