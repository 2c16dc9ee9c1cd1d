package dev.fixproof.api.git;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URL;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.TrustManager;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.jspecify.annotations.Nullable;

/** JGit's view of one request. Its own clients look a name up for themselves, and so would pass the guard by. */
final class GuardedConnection implements HttpConnection {
    private final Download download;
    private final URL url;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private String method = "GET";
    private @Nullable ClassicHttpResponse response;

    GuardedConnection(Download download, URL url) {
        this.download = download;
        this.url = url;
    }

    private ClassicHttpResponse response() throws IOException {
        if (response == null) {
            HttpUriRequestBase request = new HttpUriRequestBase(method, URI.create(url.toString()));
            // Asked for plain, so that the limit on bytes is one on what is unpacked too.
            headers.remove("Accept-Encoding");
            headers.forEach(request::setHeader);
            if (body.size() > 0) {
                request.setEntity(new ByteArrayEntity(body.toByteArray(), null));
            }
            response = download.send(request);
        }
        return response;
    }

    @Override
    public void connect() throws IOException {
        response();
    }

    @Override
    public int getResponseCode() throws IOException {
        return response().getCode();
    }

    @Override
    public String getResponseMessage() {
        return "";
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return download.bodyOf(response());
    }

    @Override
    public Map<String, List<String>> getHeaderFields() {
        return Map.of();
    }

    @Override
    public List<String> getHeaderFields(String name) {
        return Stream.ofNullable(response)
                .flatMap(known -> Stream.of(known.getHeaders(name)))
                .map(Header::getValue)
                .toList();
    }

    @Override
    public @Nullable String getHeaderField(String name) {
        return getHeaderFields(name).stream().findFirst().orElse(null);
    }

    @Override
    public String getContentType() {
        return Objects.requireNonNullElse(getHeaderField("Content-Type"), "");
    }

    @Override
    public int getContentLength() {
        return NumberUtils.toInt(getHeaderField("Content-Length"), -1);
    }

    @Override
    public URL getURL() {
        return url;
    }

    @Override
    public void setRequestProperty(String name, String value) {
        headers.put(name, value);
    }

    @Override
    public void setRequestMethod(String newMethod) {
        method = newMethod;
    }

    @Override
    public String getRequestMethod() {
        return method;
    }

    @Override
    public OutputStream getOutputStream() {
        return body;
    }

    @Override
    public boolean usingProxy() {
        return false;
    }

    // Time limits, framing and certificate checks are the guarded client's, whatever a git configuration says.

    @Override
    public void setUseCaches(boolean useCaches) {}

    @Override
    public void setConnectTimeout(int timeout) {}

    @Override
    public void setReadTimeout(int timeout) {}

    @Override
    public void setInstanceFollowRedirects(boolean follow) {}

    @Override
    public void setDoOutput(boolean doOutput) {}

    @Override
    public void setFixedLengthStreamingMode(int length) {}

    @Override
    public void setChunkedStreamingMode(int length) {}

    @Override
    public void configure(KeyManager[] keys, TrustManager[] trust, SecureRandom random) {}

    @Override
    public void setHostnameVerifier(HostnameVerifier verifier) {}
}
