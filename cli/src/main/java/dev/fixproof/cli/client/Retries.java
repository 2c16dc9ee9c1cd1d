package dev.fixproof.cli.client;

import org.apache.hc.client5.http.impl.DefaultHttpRequestRetryStrategy;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.util.TimeValue;

/** The library's retries, except where waiting would not help or would look like a hang. */
final class Retries extends DefaultHttpRequestRetryStrategy {
    private static final int MOST = 5;
    private static final long LONGEST_PAUSE_SECONDS = 60;

    Retries() {
        super(MOST, TimeValue.ofSeconds(1));
    }

    @Override
    public boolean retryRequest(HttpResponse response, int tries, HttpContext context) {
        boolean spentForGood =
                response.getCode() == HttpStatus.SC_TOO_MANY_REQUESTS && !response.containsHeader("Retry-After");
        return !spentForGood
                && super.retryRequest(response, tries, context)
                && getRetryInterval(response, tries, context).toSeconds() <= LONGEST_PAUSE_SECONDS;
    }
}
