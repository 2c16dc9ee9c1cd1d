package dev.fixproof.core.check;

import dev.fixproof.core.check.Answer.Trouble;
import dev.fixproof.core.kit.Action;
import dev.fixproof.core.kit.Match;
import dev.fixproof.core.kit.Request;
import dev.fixproof.core.sandbox.Loopback;
import java.net.HttpCookie;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sends one check's requests in turn, with the cookies that they earn. */
public final class HttpSession {
    private final Loopback loopback;
    private final int port;
    private final Duration timeout;
    private final Map<String, String> cookies = new LinkedHashMap<>();

    private HttpSession(Loopback loopback, int port, Duration timeout) {
        this.loopback = loopback;
        this.port = port;
        this.timeout = timeout;
    }

    public static Answer run(Loopback loopback, int port, Action.Http http, Duration timeout, List<Search> searches) {
        HttpSession session = new HttpSession(loopback, port, timeout);
        List<Request> requests = http.requests();
        for (int i = 0; i < requests.size() - 1; i++) {
            Match expect = requests.get(i).expect();
            Matching matching = expect == null ? null : new Matching(expect);
            Answer answer = session.send(requests.get(i), matching == null ? List.of() : matching.searches());
            Trouble trouble = answer.trouble();
            if (trouble != null) {
                return stoppedAt(i, answer, trouble.what(), trouble.timedOut());
            }
            List<String> misses = matching == null ? List.of() : matching.misses(answer);
            if (!misses.isEmpty()) {
                return stoppedAt(i, answer, "missed its expect (%s)".formatted(misses.get(0)), false);
            }
            if (expect == null && AttackRun.wasThrottled(answer)) {
                return stoppedAt(i, answer, "was answered 429", false);
            }
        }
        return session.send(requests.get(requests.size() - 1), searches);
    }

    /** Carries no status, headers or body, which would be mistaken for the last response's. */
    private static Answer stoppedAt(int index, Answer answer, String what, boolean timedOut) {
        Trouble trouble = new Trouble("stopped at request %d, which %s".formatted(index + 1, what), timedOut);
        return Answer.missing(answer.sent(), false, trouble);
    }

    private Answer send(Request request, List<Search> searches) {
        Answer answer =
                HttpCall.make(loopback, port, request.method(), Wire.of(request, port, cookies), timeout, searches);
        answer.header("Set-Cookie").forEach(this::keep);
        return answer;
    }

    /** The value is kept as it was written, quotes included, as a browser keeps it. */
    private void keep(String setCookie) {
        String[] pair = setCookie.split(";", 2)[0].split("=", 2);
        if (pair.length < 2) {
            return;
        }
        if (hasExpired(setCookie)) {
            cookies.remove(pair[0].strip());
        } else {
            cookies.put(pair[0].strip(), pair[1].strip());
        }
    }

    private static boolean hasExpired(String setCookie) {
        int attributes = setCookie.indexOf(';');
        try {
            return attributes >= 0
                    && HttpCookie.parse("name=value" + setCookie.substring(attributes))
                            .get(0)
                            .hasExpired();
        } catch (IllegalArgumentException unreadableAttribute) {
            return false;
        }
    }
}
