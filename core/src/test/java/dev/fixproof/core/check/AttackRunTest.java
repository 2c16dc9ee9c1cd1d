package dev.fixproof.core.check;

import static dev.fixproof.core.check.ScriptedLoopback.FLOOD;
import static dev.fixproof.core.check.ScriptedLoopback.HANG;
import static dev.fixproof.core.proof.Evidence.AttackResult.BLOCKED;
import static dev.fixproof.core.proof.Evidence.AttackResult.FIRED;
import static dev.fixproof.core.proof.Evidence.AttackResult.INCONCLUSIVE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.kit.Action;
import dev.fixproof.core.kit.Attack;
import dev.fixproof.core.kit.Kits;
import dev.fixproof.core.proof.Evidence.AttackResult;
import dev.fixproof.core.proof.Evidence.Trial;
import dev.fixproof.core.sandbox.Command;
import dev.fixproof.core.sandbox.Container;
import dev.fixproof.core.sandbox.Daemon;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Limit;
import dev.fixproof.core.tree.Tree;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttackRunTest {
    private static final Flag FLAG = Flag.random();
    private static final String OK = "HTTP/1.1 200 OK\r\n";
    private static final String GET = "http: {path: /a}";

    @Test
    void theFlagFiresFromTheBodyOrAHeaderHoweverTheAnswerEnds() {
        assertThat(result(GET, OK + "\r\n" + FLAG.value())).isEqualTo(FIRED);
        assertThat(result(GET, "HTTP/1.0 500 Oops\r\nX-Error: " + FLAG.value() + "\r\n\r\n"))
                .isEqualTo(FIRED);
        assertThat(result(GET, OK + "Content-Length: 99\r\n\r\n" + FLAG.value() + HANG))
                .isEqualTo(FIRED);
    }

    @Test
    void theFlagIsSeenThroughChunksAndCompression() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(FLAG.value().repeat(3).getBytes(UTF_8));
        }
        String chunks = "10\r\n%s\r\n10\r\n%s\r\n0\r\n\r\n"
                .formatted(FLAG.value().substring(0, 16), FLAG.value().substring(16));

        assertThat(result(GET, "HTTP/1.1 100 Continue\r\n\r\n" + OK + "Transfer-Encoding: chunked\r\n\r\n" + chunks))
                .isEqualTo(FIRED);
        assertThat(result(GET, OK + "Content-Encoding: gzip\r\n\r\n" + packed.toString(ISO_8859_1)))
                .isEqualTo(FIRED);
    }

    @Test
    void evidenceShowsAFlagThatLiesDeepInTheBody() {
        Trial trial = send(GET, new ScriptedLoopback(OK + "\r\n" + ". ".repeat(50_000) + FLAG.value()));

        assertThat(trial.highlight()).isEqualTo(FLAG.value());
        assertThat(trial.exchange().answer()).contains(FLAG.value()).hasSizeLessThan(4000);
    }

    @Test
    void onlyAWholeAnswerBlocks() {
        assertThat(result(GET, OK + "Content-Length: 2\r\n\r\nno" + HANG)).isEqualTo(BLOCKED);
        assertThat(result(GET, "HTTP/1.1 500 Oops\r\n\r\n")).isEqualTo(BLOCKED);
        assertThat(result(GET, "HTTP/1.1 204 No Content\r\n\r\n" + HANG)).isEqualTo(BLOCKED);

        assertThat(result(GET, "")).isEqualTo(INCONCLUSIVE);
        assertThat(result(GET, "not HTTP\r\n")).isEqualTo(INCONCLUSIVE);
        assertThat(result(GET, HANG)).isEqualTo(INCONCLUSIVE);
        assertThat(result(GET, OK + "Content-Length: 9\r\n\r\nno")).isEqualTo(INCONCLUSIVE);
        assertThat(result(GET, OK + "Content-Encoding: br\r\n\r\nxyz")).isEqualTo(INCONCLUSIVE);
        assertThat(result(GET, OK + "X: y\r\n".repeat(500) + "\r\n")).isEqualTo(INCONCLUSIVE);
        assertThat(result(GET, "HTTP/1.1 429 Slow down\r\n\r\n")).isEqualTo(INCONCLUSIVE);
        assertThat(send(GET + ", fires: {status: 418}", new ScriptedLoopback(OK + "\r\n" + FLOOD))
                        .why())
                .isEqualTo("it wrote more than 64 MiB");
    }

    @Test
    void aTimeoutFiresOnlyWhereThatIsTheAim() {
        assertThat(result(GET + ", fires: timeout", HANG)).isEqualTo(FIRED);
        assertThat(result(GET + ", fires: timeout", "")).isEqualTo(INCONCLUSIVE);
        assertThat(result(GET + ", fires: timeout", OK + "\r\n")).isEqualTo(BLOCKED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {status: 200, contains: root, lacks: denied, matches: 'x:\\d', header: {x-id: '^7$'}} | FIRED
            {status: 201, contains: root} | BLOCKED
            {contains: [root, daemon]}    | BLOCKED
            {lacks: root}                 | BLOCKED
            {matches: '^x'}               | BLOCKED
            {header: {X-Id: '8'}}         | BLOCKED
            {header: {Location: '.*'}}    | BLOCKED
            """)
    void aMatchFiresWhenEveryPartHolds(String match, AttackResult expected) {
        assertThat(result(GET + ", fires: " + match, OK + "X-Id: 7\r\n\r\nroot:x:0"))
                .isEqualTo(expected);
    }

    @Test
    void whatNeverCameIsNotLacking() {
        assertThat(result(GET + ", fires: {lacks: denied}", OK + "\r\nden" + HANG))
                .isEqualTo(INCONCLUSIVE);
        assertThat(result(GET + ", fires: {contains: den}", OK + "\r\nden" + HANG))
                .isEqualTo(FIRED);
    }

    @Test
    void aRegexThatNeverEndsBlocksNothing() {
        assertThat(result(GET + ", fires: {matches: '(.*a){20}x'}", OK + "\r\n" + "a".repeat(100)))
                .isEqualTo(INCONCLUSIVE);
        assertThat(result(GET + ", fires: {matches: '(a|b)*x'}", OK + "\r\n" + "a".repeat(500_000)))
                .isEqualTo(INCONCLUSIVE);
    }

    @Test
    void aFailedLoginBlocksNothing() {
        String list = "http: [{path: /login, expect: {status: 200}}, {path: /a}]";
        String unguarded = "http: [{path: /login}, {path: /a}]";

        assertThat(result(list, "HTTP/1.1 401 No\r\n\r\n")).isEqualTo(INCONCLUSIVE);
        assertThat(result(list, OK + "\r\n", "HTTP/1.1 403 No\r\n\r\n")).isEqualTo(BLOCKED);
        assertThat(result(unguarded, "HTTP/1.1 429 No\r\n\r\n")).isEqualTo(INCONCLUSIVE);
        assertThat(result(unguarded, "")).isEqualTo(INCONCLUSIVE);
    }

    @Test
    void sendsThePathAsItIsAndSharesCookies() {
        ScriptedLoopback target = new ScriptedLoopback(
                OK + "Set-Cookie: id=\"a b\"; Path=/\r\nSet-Cookie: old=1\r\nSet-Cookie: old=; Max-Age=0\r\n\r\n",
                OK + "\r\n");

        send("http: [{path: /in, form: {user: Zoë}}, {path: '/a/../%2e%2e//b?x=%zz', query: {q: a b+}}]", target);

        assertThat(target.requests().get(0))
                .startsWith("POST /in HTTP/1.1\r\n")
                .contains("Content-Length: 13\r\n")
                .endsWith("\r\n\r\nuser=Zo%C3%AB");
        assertThat(target.requests().get(1))
                .startsWith("GET /a/../%2e%2e//b?x=%zz&q=a%20b%2B HTTP/1.1\r\n")
                .contains("\r\nCookie: id=\"a b\"\r\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            noise\\nVULNERABLE: yes | 0   |        | FIRED
            PWNED                   | 0   |        | FIRED
            NOT VULNERABLE          | 0   |        | BLOCKED
            SUCCESSFULLY blocked    | 0   |        | BLOCKED
            EXPLOITED_COUNT=0       | 0   |        | BLOCKED
            refused                 | 1   |        | BLOCKED
            refused                 | 125 |        | BLOCKED
            VULNERABLE              | 1   |        | INCONCLUSIVE
            refused                 | 126 |        | INCONCLUSIVE
            refused                 | 134 |        | INCONCLUSIVE
            refused                 | 255 |        | INCONCLUSIVE
            refused                 |     |        | INCONCLUSIVE
            refused                 |     | TIME   | INCONCLUSIVE
            refused                 | 0   | MEMORY | INCONCLUSIVE
            """)
    void aMarkerNeedsAWholeWordAndACleanExit(String stdout, Integer code, Limit limit, AttackResult expected) {
        Container container =
                new Ending(stdout.replace("\\n", "\n"), new Exit(code, limit == null ? Set.of() : Set.of(limit), ""));
        Performer performer = (action, timeout, searches) ->
                Scripts.run(container, (Action.Script) action, Map.of(), timeout, searches);

        assertThat(run("run: x, fires: marker", performer).result()).isEqualTo(expected);
    }

    private static AttackResult result(String attack, String... responses) {
        return send(attack, new ScriptedLoopback(responses)).result();
    }

    private static Trial send(String attack, ScriptedLoopback target) {
        return run(
                attack,
                (action, timeout, searches) -> HttpSession.run(target, 8000, (Action.Http) action, timeout, searches));
    }

    private static Trial run(String entry, Performer performer) {
        Attack attack = Kits.read(Kits.WEB + "attacks: [{name: a, " + entry + "}]")
                .attacks()
                .get(0);
        return AttackRun.of(attack, performer, FLAG, Duration.ofSeconds(1)).trial();
    }

    private record Ending(String stdout, Exit exit) implements Container {
        @Override
        public Exit run(Command command, OutputStream out, long limit) {
            try {
                out.write(stdout.getBytes(UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return exit;
        }

        @Override
        public boolean upload(Tree files) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Daemon start(Command command) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Set<Limit> limitsHit() {
            return exit.limitsHit();
        }
    }
}
