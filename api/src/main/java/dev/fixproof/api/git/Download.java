package dev.fixproof.api.git;

import dev.fixproof.api.destination.Destinations;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.core.tree.Archives;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.util.Timeout;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.eclipse.jgit.transport.http.HttpConnectionFactory;
import org.jspecify.annotations.Nullable;

/** The HTTP of one fetch: guarded, bounded in bytes and in time, and with credentials for the repository's host alone. */
final class Download implements HttpConnectionFactory, AutoCloseable {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(10);
    private static final long LIST_OF_REFS = 16L << 20;
    private static final RequestConfig PATIENCE = RequestConfig.custom()
            .setResponseTimeout(Timeout.ofMinutes(2))
            .setProtocolUpgradeEnabled(false)
            .build();

    private final Destinations destinations;
    private final HttpHost host;
    private final @Nullable String authorization;
    private final List<HttpUriRequestBase> requests = new ArrayList<>();
    private final long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
    private long bytesLeft = LIST_OF_REFS;
    private @Nullable RuntimeException refusal;

    Download(Destinations destinations, URI repository, @Nullable String authorization) {
        this.destinations = destinations;
        this.host = HttpHost.create(repository);
        this.authorization = authorization;
    }

    /** The refs, which are held in memory, have been read. The files go to disk, and may be many more bytes. */
    void expectFiles() {
        bytesLeft = Archives.Limits.DEFAULT.packedBytes();
    }

    /** Throws what really ended the fetch, where JGit has wrapped or dropped it. */
    void rethrowRefusal() {
        if (refusal != null) {
            throw refusal;
        }
    }

    @Override
    public HttpConnection create(URL url) {
        return new GuardedConnection(this, url);
    }

    @Override
    public HttpConnection create(URL url, Proxy proxy) {
        return create(url);
    }

    ClassicHttpResponse send(HttpUriRequestBase request) throws IOException {
        requests.add(request);
        request.setConfig(PATIENCE);
        if (authorization != null && host.equals(new HttpHost(request.getScheme(), request.getAuthority()))) {
            request.setHeader("Authorization", authorization);
        }
        ClassicHttpResponse response;
        try {
            response = destinations.open(request);
        } catch (RuntimeException forbidden) {
            throw refuse(forbidden);
        }
        if (response.getCode() >= 400) {
            throw refuse(Problem.invalid(
                    "The repository answered %d. Check 'url' and, if it is private, 'username' and 'token'."
                            .formatted(response.getCode())));
        }
        return response;
    }

    InputStream bodyOf(ClassicHttpResponse response) throws IOException {
        return new ProxyInputStream(
                response.getEntity() == null
                        ? InputStream.nullInputStream()
                        : response.getEntity().getContent()) {
            @Override
            protected void afterRead(int count) throws IOException {
                bytesLeft -= Math.max(count, 0);
                if (bytesLeft < 0 || System.nanoTime() - deadline > 0) {
                    throw refuse(new Problem(
                            ProblemType.TOO_LARGE,
                            "A fetch may take 10 minutes, 16 MiB of refs and 512 MiB of files."));
                }
            }

            /** Closing would read all the rest. The connection is freed when the download ends. */
            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {
        requests.forEach(HttpUriRequestBase::cancel);
    }

    private IOException refuse(RuntimeException why) {
        refusal = why;
        return new IOException(why);
    }
}
