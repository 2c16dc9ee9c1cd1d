package dev.fixproof.sandbox.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.core.LocalDirectorySSLConfig;
import com.github.dockerjava.transport.SSLConfig;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Where an engine may be.
 *
 * @param certificates the folder of ca.pem, cert.pem and key.pem, if it speaks TLS
 */
record Endpoint(URI host, @Nullable Path certificates) {

    /** The one that DOCKER_HOST or a context names, as the docker CLI has it; failing that, the usual sockets. */
    static List<Endpoint> candidates(Map<String, String> env) {
        Path home = Path.of(variable(env, "HOME", System.getProperty("user.home")));
        Path config =
                Path.of(variable(env, "DOCKER_CONFIG", home.resolve(".docker").toString()));
        String host = variable(env, "DOCKER_HOST", "");
        if (!host.isEmpty()) {
            boolean tls = !variable(env, "DOCKER_TLS_VERIFY", "").isEmpty();
            return List.of(of(host, tls ? Path.of(variable(env, "DOCKER_CERT_PATH", config.toString())) : null));
        }
        String context = variable(env, "DOCKER_CONTEXT", "");
        if (context.isEmpty() && Files.isReadable(config.resolve("config.json"))) {
            context = read(config.resolve("config.json")).path("currentContext").asString("");
        }
        if (!context.isEmpty() && !context.equals("default")) {
            return List.of(ofContext(config, context));
        }
        List<Path> sockets = new ArrayList<>(List.of(Path.of("/var/run/docker.sock")));
        String runtime = variable(env, "XDG_RUNTIME_DIR", "");
        if (!runtime.isEmpty()) {
            sockets.addAll(List.of(Path.of(runtime, "docker.sock"), Path.of(runtime, "podman/podman.sock")));
        }
        return Stream.concat(
                        sockets.stream(),
                        Stream.of(home.resolve(".docker/run/docker.sock"), Path.of("/run/podman/podman.sock")))
                .filter(Files::exists)
                .map(socket -> of("unix://" + socket, null))
                .toList();
    }

    boolean isUnix() {
        return host.getScheme().equals("unix");
    }

    @Nullable
    SSLConfig tls() {
        return certificates == null ? null : new LocalDirectorySSLConfig(certificates.toString());
    }

    private static Endpoint ofContext(Path config, String name) {
        String folder = DigestUtils.sha256Hex(name.getBytes(UTF_8));
        Path meta = config.resolve("contexts/meta/" + folder + "/meta.json");
        if (!Files.exists(meta)) {
            throw unavailable(
                    "The Docker context '%s' does not exist. Choose one with `docker context use`.".formatted(name));
        }
        Path tls = config.resolve("contexts/tls/" + folder + "/docker");
        return of(read(meta).at("/Endpoints/docker/Host").asString(""), Files.isDirectory(tls) ? tls : null);
    }

    private static Endpoint of(String host, @Nullable Path certificates) {
        try {
            URI uri = URI.create((host.contains("://") ? host : "tcp://" + host).replace(" ", "%20"));
            if ("unix".equals(uri.getScheme())) {
                return new Endpoint(uri, null);
            }
            if ("tcp".equals(uri.getScheme()) && uri.getHost() != null) {
                int port = uri.getPort() >= 0 ? uri.getPort() : certificates == null ? 2375 : 2376;
                return new Endpoint(URI.create("tcp://" + uri.getHost() + ":" + port), certificates);
            }
        } catch (IllegalArgumentException e) {
            // The message below says what an address looks like.
        }
        throw unavailable(("The engine's address, %s, must be unix:///PATH or tcp://HOST:PORT. To reach one over SSH,"
                        + " forward its socket with `ssh -L`.")
                .formatted(host));
    }

    private static JsonNode read(Path file) {
        try {
            return Json.mapper().readTree(file);
        } catch (JacksonException e) {
            throw unavailable("%s could not be read: %s".formatted(file, e.getOriginalMessage()));
        }
    }

    private static String variable(Map<String, String> env, String name, String otherwise) {
        String value = env.get(name);
        return value == null || value.isEmpty() ? otherwise : value;
    }

    private static FixproofException unavailable(String message) {
        return new FixproofException(ErrorCode.ENGINE_UNAVAILABLE, message);
    }
}
