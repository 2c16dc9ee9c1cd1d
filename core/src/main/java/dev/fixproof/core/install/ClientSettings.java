package dev.fixproof.core.install;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the usual package managers where the gateway is, and which certificate authorities to trust. */
final class ClientSettings {
    static final String FOLDER = ".fixproof-trust";

    private static final String PEM = FOLDER + "/authorities.pem";
    private static final String KEY_STORE = FOLDER + "/authorities.jks";
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----([^-]+)-----END CERTIFICATE-----");
    private static final List<String> PROXY_VARIABLES =
            List.of("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY", "YARN_HTTP_PROXY", "YARN_HTTPS_PROXY");
    private static final List<String> AUTHORITY_VARIABLES = List.of(
            "SSL_CERT_FILE",
            "NODE_EXTRA_CA_CERTS",
            "PIP_CERT",
            "REQUESTS_CA_BUNDLE",
            "CURL_CA_BUNDLE",
            "GIT_SSL_CAINFO",
            "CARGO_HTTP_CAINFO");

    private ClientSettings() {}

    static Map<String, String> variables(Map<String, String> kitEnv, int port, boolean ownAuthorities) {
        Map<String, String> env = new HashMap<>();
        // Calls that an install does not need, and that would read as refused hosts.
        env.put("npm_config_audit", "false");
        env.put("npm_config_fund", "false");
        env.put("npm_config_update_notifier", "false");
        env.put("PIP_DISABLE_PIP_VERSION_CHECK", "1");
        // By default npm waits over a minute before it reports a registry that is down.
        env.put("npm_config_fetch_retry_mintimeout", "500");
        env.put("npm_config_fetch_retry_maxtimeout", "3000");
        env.putAll(kitEnv);
        PROXY_VARIABLES.forEach(name -> env.put(name, "http://127.0.0.1:" + port));
        env.put("no_proxy", "");
        env.put("NO_PROXY", "");
        String java = " -Dhttp.proxyHost=127.0.0.1 -Dhttp.proxyPort=%d -Dhttps.proxyHost=127.0.0.1 -Dhttps.proxyPort=%d"
                        .formatted(port, port)
                + " -Dhttp.nonProxyHosts= -Daether.connector.http.useSystemProperties=true";
        if (ownAuthorities) {
            AUTHORITY_VARIABLES.forEach(name -> env.put(name, "/app/" + PEM));
            java += " -Djavax.net.ssl.trustStore=/app/" + KEY_STORE;
        }
        env.merge("JAVA_TOOL_OPTIONS", java, String::concat);
        return env;
    }

    /** Only the certificates are taken from the operator's file, which may hold a private key too. */
    static Tree authorities(@Nullable Path file) throws IOException {
        if (file == null) {
            return Tree.EMPTY;
        }
        try {
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            StringBuilder pem = new StringBuilder();
            CertificateFactory reader = CertificateFactory.getInstance("X.509");
            for (var block : CERTIFICATE
                    .matcher(TreeFile.of(TreeFile.Kind.REGULAR, Files.readAllBytes(file))
                            .text())
                    .results()
                    .toList()) {
                Certificate certificate = reader.generateCertificate(
                        new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(1))));
                store.setCertificateEntry("authority-" + store.size(), certificate);
                pem.append(block.group()).append('\n');
            }
            ByteArrayOutputStream stored = new ByteArrayOutputStream();
            store.store(stored, new char[0]);
            return Tree.of(Map.of(
                    new RepoPath(PEM), TreeFile.of(pem.toString()),
                    new RepoPath(KEY_STORE), TreeFile.of(TreeFile.Kind.REGULAR, stored.toByteArray())));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new FixproofException(
                    ErrorCode.REGISTRY_UNAVAILABLE, "SSL_CERT_FILE holds a certificate that cannot be read.", e);
        }
    }
}
