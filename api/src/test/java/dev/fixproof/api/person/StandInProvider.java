package dev.fixproof.api.person;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.fixproof.core.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;

/** An OpenID provider on loopback, written from OpenID Connect Core and Discovery 1.0 and RFC 7636, with the JDK alone. */
final class StandInProvider implements AutoCloseable {
    static final String CLIENT = "fixproof";
    static final String SECRET = UUID.randomUUID().toString();

    /** Laid over the claims of the next ID token. */
    volatile Map<String, Object> claims = Map.of();

    volatile Map<String, Object> userInfo = Map.of();

    /** One of: ours, another, none. */
    volatile String signingKey = "ours";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final KeyPair key = newKey();
    private final Map<String, Map<String, String>> requestsByCode = new ConcurrentHashMap<>();

    StandInProvider() throws IOException, GeneralSecurityException {
        server.createContext(
                "/.well-known/openid-configuration",
                exchange -> answer(
                        exchange,
                        200,
                        Map.of(
                                "issuer",
                                issuer(),
                                "authorization_endpoint",
                                issuer() + "/authorize",
                                "token_endpoint",
                                issuer() + "/token",
                                "userinfo_endpoint",
                                issuer() + "/userinfo",
                                "jwks_uri",
                                issuer() + "/keys",
                                "response_types_supported",
                                List.of("code"),
                                "subject_types_supported",
                                List.of("public"),
                                "id_token_signing_alg_values_supported",
                                List.of("RS256"))));
        byte[] modulus = ((RSAPublicKey) key.getPublic()).getModulus().toByteArray();
        server.createContext(
                "/keys",
                exchange -> answer(
                        exchange,
                        200,
                        Map.of(
                                "keys",
                                List.of(Map.of(
                                        "kty",
                                        "RSA",
                                        "use",
                                        "sig",
                                        "kid",
                                        "1",
                                        "e",
                                        "AQAB",
                                        "n",
                                        base64(Arrays.copyOfRange(modulus, 1, modulus.length)))))));
        server.createContext("/authorize", this::authorize);
        server.createContext("/token", this::token);
        server.createContext(
                "/userinfo",
                exchange -> answer(
                        exchange,
                        "Bearer access".equals(exchange.getRequestHeaders().getFirst("Authorization")) ? 200 : 401,
                        userInfo));
        server.start();
    }

    String issuer() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void authorize(HttpExchange exchange) throws IOException {
        Map<String, String> request = fields(exchange.getRequestURI().getRawQuery());
        if (!CLIENT.equals(request.get("client_id"))
                || !"code".equals(request.get("response_type"))
                || !request.get("scope").contains("openid")
                || !"S256".equals(request.get("code_challenge_method"))) {
            answer(exchange, 400, Map.of("error", "invalid_request"));
            return;
        }
        String code = UUID.randomUUID().toString();
        requestsByCode.put(code, request);
        exchange.getResponseHeaders()
                .add("Location", request.get("redirect_uri") + "?code=" + code + "&state=" + request.get("state"));
        answer(exchange, 302, Map.of());
    }

    private void token(HttpExchange exchange) throws IOException {
        Map<String, String> form = fields(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        Map<String, String> request = requestsByCode.remove(form.get("code"));
        String credentials = "Basic " + Base64.getEncoder().encodeToString((CLIENT + ":" + SECRET).getBytes(UTF_8));
        if (!credentials.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            answer(exchange, 401, Map.of("error", "invalid_client"));
        } else if (request == null
                || !request.get("redirect_uri").equals(form.get("redirect_uri"))
                || !request.get("code_challenge").equals(base64(DigestUtils.sha256(form.get("code_verifier"))))) {
            answer(exchange, 400, Map.of("error", "invalid_grant"));
        } else {
            answer(
                    exchange,
                    200,
                    Map.of(
                            "access_token",
                            "access",
                            "token_type",
                            "Bearer",
                            "id_token",
                            idToken(request.get("nonce"))));
        }
    }

    private String idToken(String nonce) {
        long now = Instant.now().getEpochSecond();
        Map<String, Object> payload =
                new HashMap<>(Map.of("iss", issuer(), "aud", CLIENT, "iat", now, "exp", now + 300, "nonce", nonce));
        payload.putAll(claims);
        boolean signed = !signingKey.equals("none");
        String content = base64(Json.mapper().writeValueAsBytes(Map.of("alg", signed ? "RS256" : "none", "kid", "1")))
                + "." + base64(Json.mapper().writeValueAsBytes(payload));
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign((signingKey.equals("another") ? newKey() : key).getPrivate());
            signature.update(content.getBytes(UTF_8));
            return content + "." + (signed ? base64(signature.sign()) : "");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyPair newKey() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        return generator.generateKeyPair();
    }

    private static Map<String, String> fields(String encoded) {
        Map<String, String> fields = new HashMap<>();
        for (String pair : encoded.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            fields.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
        }
        return fields;
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static void answer(HttpExchange exchange, int status, Object json) throws IOException {
        byte[] body = Json.mapper().writeValueAsBytes(json);
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
