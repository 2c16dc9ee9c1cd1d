package dev.fixproof.api.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.core.json.Json;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.report.Alert;
import dev.fixproof.core.report.AlertChange;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/**
 * An alert in the terms of the findings table.
 *
 * @param content one text for each of {@link #CONTENT}
 * @param size roughly the bytes that it takes there
 */
record Row(
        Scope scope,
        String identity,
        boolean open,
        @Nullable Instant changedAt,
        List<@Nullable String> content,
        long contentHash,
        int size) {

    /** The columns that follow the scanner. All else, such as the kit and the verdict, an import leaves alone. */
    static final List<String> CONTENT = List.of(("kind title rule path line cwe severity message snippet package_url"
                    + " fixed_versions url parameter request alert_changed_at")
            .split(" ", -1));

    private static final int BYTES_OF_KEYS_AND_INDEXES = 800;

    static Row of(Scope scope, AlertChange change) {
        Alert alert = change.alert();
        Alert.Dependency dependency = alert.dependency();
        Alert.Request request = alert.request();
        List<@Nullable String> content = Arrays.asList(
                Words.of(alert.kind()),
                alert.title(),
                alert.rule(),
                alert.path(),
                Objects.toString(alert.line(), null),
                alert.cwe(),
                Words.of(alert.severity()),
                alert.message(),
                alert.snippet(),
                dependency == null ? null : packageUrl(dependency),
                dependency == null ? "" : String.join(",", dependency.fixedVersions()),
                request != null ? request.url() : alert.kind() == Alert.Kind.DYNAMIC ? alert.path() : null,
                request == null ? null : request.parameter(),
                request == null ? null : Json.mapper().writeValueAsString(request),
                Objects.toString(change.at(), null));
        byte[] text = content.toString().getBytes(UTF_8);
        return new Row(
                scope,
                scope.identityOf(alert),
                change.open(),
                change.at(),
                content,
                MurmurHash3.hash128x64(text)[0],
                text.length + BYTES_OF_KEYS_AND_INDEXES);
    }

    private static String packageUrl(Alert.Dependency dependency) {
        if (dependency.purl() != null) {
            return dependency.purl();
        }
        String version = dependency.version() == null ? "" : "@" + UriUtils.encode(dependency.version(), UTF_8);
        return "pkg:generic/" + UriUtils.encode(dependency.name(), UTF_8) + version;
    }
}
