package dev.fixproof.api.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.NoRouteToHostException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Service;

/**
 * The service's only way out. An address that a tenant chose is checked as the connection is made, and the connection
 * goes to the very address that was checked, so a name that changes its answer gains nothing. Redirects are never
 * followed, and no proxy is used.
 */
@Service
public class Destinations implements AutoCloseable {
    private static final int CONNECTIONS = 64;

    @ConfigurationProperties("fixproof")
    record Settings(@DefaultValue List<String> privateDestinations) {}

    private final AddressRules rules;

    /** Each has its own pool, so that a tenant never borrows a connection that the guard did not see. */
    private final Map<Call.ChosenBy, CloseableHttpClient> clients = new ConcurrentHashMap<>();

    private final ScheduledThreadPoolExecutor deadlines = new ScheduledThreadPoolExecutor(1);

    Destinations(Settings settings) {
        deadlines.setRemoveOnCancelPolicy(true);
        this.rules = new AddressRules(settings.privateDestinations());
    }

    /** Checks the spelling of an address that is about to be stored. Where it leads is judged at each connection. */
    public static URI parse(String field, @Nullable String given) {
        try {
            URI url = new URI(Input.text(field, given, 2000));
            if (url.getHost() != null
                    && url.getPort() <= 65_535
                    && url.getRawUserInfo() == null
                    && url.getRawFragment() == null
                    && ("https".equalsIgnoreCase(url.getScheme()) || "http".equalsIgnoreCase(url.getScheme()))) {
                return url;
            }
        } catch (URISyntaxException e) {
            throw Problem.invalid("'%s' is not an address: %s.".formatted(field, e.getReason()));
        }
        throw Problem.invalid(
                "'%s' must be an https:// or http:// address, with no user name, password or '#'.".formatted(field));
    }

    /** As {@link #parse}, for an address that paths are added to. It ends without a slash. */
    public static String parseBase(String field, @Nullable String given) {
        URI url = parse(field, given);
        if (url.getRawQuery() != null) {
            throw Problem.invalid("'%s' may have no '?'.".formatted(field));
        }
        return url.toString().replaceFirst("/+$", "");
    }

    /** Checks a token that will be sent in a header. Null if none is given. */
    public static @Nullable String parseToken(String field, @Nullable String given) {
        String token = Input.optionalText(field, given, 8000);
        if (token != null && !token.matches("[!-~]+")) {
            throw Problem.invalid("'%s' may hold only printable ASCII, with no spaces.".formatted(field));
        }
        return token;
    }

    /**
     * The addresses of a host that a tenant named. A client of another protocol must connect to these, and not look the
     * name up again.
     *
     * @throws NoReply if any of them is forbidden
     */
    public List<InetAddress> resolve(String host) throws UnknownHostException {
        List<InetAddress> addresses = List.of(SystemDefaultDnsResolver.INSTANCE.resolve(host));
        if (!addresses.stream().allMatch(address -> rules.permit(host, address))) {
            throw new NoReply(
                    NoReply.Why.FORBIDDEN,
                    "%s is a private or loopback destination. The operator can allow it in FIXPROOF_PRIVATE_DESTINATIONS."
                            .formatted(host));
        }
        return addresses;
    }

    /**
     * For an answer that is too long to hold, from an address that a tenant chose. The caller bounds what it reads, and
     * cancels the request to free the connection.
     */
    public ClassicHttpResponse open(HttpUriRequestBase request) throws IOException {
        return clients.computeIfAbsent(Call.ChosenBy.TENANT, this::client).executeOpen(null, request, null);
    }

    /** Sends the call once, or throws {@link NoReply}. */
    public Reply send(Call call) {
        HttpUriRequestBase request = new HttpUriRequestBase(call.method(), call.url());
        request.setConfig(RequestConfig.custom()
                .setResponseTimeout(Timeout.of(call.timeout()))
                .setProtocolUpgradeEnabled(false)
                .build());
        call.headers().forEach(request::setHeader);
        if (call.json() != null) {
            request.setEntity(new StringEntity(call.json(), ContentType.APPLICATION_JSON));
        }
        ScheduledFuture<?> deadline =
                deadlines.schedule(() -> request.cancel(), call.timeout().toMillis(), TimeUnit.MILLISECONDS);
        try {
            // Closing an answer would read all the rest of it. Its connection is freed at its end, or by the cancel
            // below.
            ClassicHttpResponse response =
                    clients.computeIfAbsent(call.chosenBy(), this::client).executeOpen(null, request, null);
            byte[] body = response.getEntity() == null
                    ? new byte[0]
                    : response.getEntity().getContent().readNBytes(call.keptBytes() + 1);
            Map<String, String> headers = new HashMap<>();
            for (Header header : response.getHeaders()) {
                headers.put(header.getName().toLowerCase(Locale.ROOT), header.getValue());
            }
            boolean cut = body.length > call.keptBytes();
            return new Reply(
                    response.getCode(),
                    headers,
                    new String(body, 0, Math.min(body.length, call.keptBytes()), UTF_8),
                    cut);
        } catch (IOException e) {
            throw explain(e, call, request.isCancelled());
        } finally {
            deadline.cancel(false);
            request.cancel();
        }
    }

    private static NoReply explain(IOException failure, Call call, boolean pastDeadline) {
        if (failure instanceof SSLHandshakeException || failure instanceof SSLPeerUnverifiedException) {
            return new NoReply(NoReply.Why.UNREACHABLE, "The TLS handshake failed. Check the server's certificate.");
        }
        if (failure instanceof UnknownHostException
                || failure instanceof ConnectException
                || failure instanceof ConnectTimeoutException
                || failure instanceof NoRouteToHostException) {
            return new NoReply(NoReply.Why.UNREACHABLE, "No connection could be made.");
        }
        return new NoReply(
                NoReply.Why.LOST,
                pastDeadline || failure instanceof InterruptedIOException
                        ? "No answer came within %d s.".formatted(call.timeout().toSeconds())
                        : "The connection broke before the answer was whole.");
    }

    private CloseableHttpClient client(Call.ChosenBy chosenBy) {
        DnsResolver guard = new SystemDefaultDnsResolver() {
            @Override
            public InetAddress[] resolve(String host) throws UnknownHostException {
                return Destinations.this.resolve(host).toArray(InetAddress[]::new);
            }
        };
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(chosenBy == Call.ChosenBy.TENANT ? guard : SystemDefaultDnsResolver.INSTANCE)
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(Http1Config.custom()
                                        .setMaxLineLength(16_384)
                                        .setMaxHeaderCount(200)
                                        .build())
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(Timeout.ofSeconds(10))
                                .setValidateAfterInactivity(TimeValue.ZERO_MILLISECONDS)
                                .setTimeToLive(TimeValue.ofMinutes(1))
                                .build())
                        .setMaxConnTotal(CONNECTIONS)
                        .setMaxConnPerRoute(CONNECTIONS)
                        .build())
                .setRoutePlanner(new DefaultRoutePlanner(null))
                .setUserAgent("Fixproof")
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .disableContentCompression()
                .build();
    }

    @Override
    public void close() throws IOException {
        deadlines.shutdownNow();
        for (CloseableHttpClient client : clients.values()) {
            client.close();
        }
    }
}
