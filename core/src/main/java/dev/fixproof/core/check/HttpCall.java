package dev.fixproof.core.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.check.Answer.Trouble;
import dev.fixproof.core.kit.Request.Field;
import dev.fixproof.core.sandbox.Container;
import dev.fixproof.core.sandbox.Limit;
import dev.fixproof.core.sandbox.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.net.SocketTimeoutException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentLengthStrategy;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultContentLengthStrategy;
import org.apache.hc.core5.http.impl.io.ChunkedInputStream;
import org.apache.hc.core5.http.impl.io.ContentLengthInputStream;
import org.apache.hc.core5.http.impl.io.DefaultHttpResponseParser;
import org.apache.hc.core5.http.impl.io.IdentityInputStream;
import org.apache.hc.core5.http.impl.io.SessionInputBufferImpl;
import org.jspecify.annotations.Nullable;

/** One request and its response. Whatever the target sends is untrusted, and bounded while it is read. */
final class HttpCall {
    private static final int MAX_LINE = 64 << 10;
    private static final Http1Config BOUNDS = Http1Config.custom()
            .setMaxLineLength(MAX_LINE)
            .setMaxHeaderCount(200)
            .build();

    private final SessionInputBufferImpl buffer = new SessionInputBufferImpl(16 << 10, MAX_LINE);
    private final List<Field> headers = new ArrayList<>();
    private final List<Search> searches;
    private @Nullable Integer status;
    private @Nullable Capture capture;

    private HttpCall(List<Search> searches) {
        this.searches = searches;
    }

    static Answer make(
            Loopback loopback, int port, String method, String wire, Duration timeout, List<Search> searches) {
        HttpCall call = new HttpCall(searches);
        Trouble trouble;
        try (Loopback.Connection connection = loopback.connect(port, timeout)) {
            connection.output().write(wire.getBytes(UTF_8));
            connection.output().flush();
            trouble = call.read(connection.input(), method) ? null : limit(Limit.OUTPUT, timeout);
        } catch (SocketTimeoutException e) {
            trouble = limit(Limit.TIME, timeout);
        } catch (IOException | HttpException e) {
            String what = call.status == null ? "got no HTTP response" : "got a broken response";
            trouble = new Trouble(e.getMessage() == null ? what : "%s (%s)".formatted(what, e.getMessage()), false);
        }
        Body body = call.capture == null ? Body.EMPTY : call.capture.finish();
        String sent = Answer.cut(wire.replace("\r\n", "\n").strip());
        return new Answer(sent, false, call.status, List.copyOf(call.headers), body, "", trouble);
    }

    private static Trouble limit(Limit limit, Duration timeout) {
        return new Trouble(Scripts.describe(limit, timeout), limit == Limit.TIME);
    }

    /** Returns false if the body is over the limit. */
    private boolean read(InputStream socket, String method) throws IOException, HttpException {
        ClassicHttpResponse response;
        do {
            response = new DefaultHttpResponseParser(BOUNDS).parse(buffer, socket);
            if (response == null) {
                throw new IOException("the connection was closed");
            }
        } while (response.getCode() < 200 && response.getCode() != 101);
        int code = response.getCode();
        status = code;
        for (Header header : response.getHeaders()) {
            headers.add(new Field(header.getName(), header.getValue()));
        }
        Capture sink = new Capture(searches, charset(response));
        capture = sink;
        if (method.equals("HEAD") || code == 101 || code == 204 || code == 304) {
            return true;
        }
        InputStream body = decoded(framed(socket, response), response);
        byte[] chunk = new byte[16 << 10];
        long size = 0;
        for (int length = body.read(chunk); length >= 0; length = body.read(chunk)) {
            sink.write(chunk, 0, length);
            size += length;
            if (size > Container.OUTPUT_LIMIT) {
                return false;
            }
        }
        return true;
    }

    private InputStream framed(InputStream socket, ClassicHttpResponse response) throws HttpException {
        long length = DefaultContentLengthStrategy.INSTANCE.determineLength(response);
        if (length == ContentLengthStrategy.CHUNKED) {
            return new ChunkedInputStream(buffer, socket, BOUNDS);
        }
        return length >= 0
                ? new ContentLengthInputStream(buffer, socket, length)
                : new IdentityInputStream(buffer, socket);
    }

    /** A flag inside a body that we cannot unpack would pass for a blocked attack, so such a body is a fault. */
    private static InputStream decoded(InputStream framed, ClassicHttpResponse response) throws IOException {
        Header[] encodings = response.getHeaders("Content-Encoding");
        PushbackInputStream body = new PushbackInputStream(framed);
        int first = body.read();
        if (first < 0) {
            return InputStream.nullInputStream();
        }
        body.unread(first);
        InputStream plain = body;
        for (int i = encodings.length - 1; i >= 0; i--) {
            String encoding = encodings[i].getValue().strip().toLowerCase(Locale.ROOT);
            plain = switch (encoding) {
                case "", "identity", "utf-8" -> plain;
                case "gzip", "x-gzip" -> new GZIPInputStream(plain);
                case "deflate" -> new InflaterInputStream(plain);
                default -> throw new IOException("its Content-Encoding, " + encoding + ", cannot be read");
            };
        }
        return plain;
    }

    private static Charset charset(ClassicHttpResponse response) {
        Header type = response.getFirstHeader("Content-Type");
        try {
            return ContentType.getCharset(type == null ? null : ContentType.parseLenient(type.getValue()), UTF_8);
        } catch (IllegalArgumentException illegalName) {
            return UTF_8;
        }
    }
}
