package dev.fixproof.sandbox.docker;

import com.github.dockerjava.api.DockerClient;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.sandbox.stream.Tail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Resolves names to images, and fetches those that the engine lacks. */
final class Images {
    private static final Pattern NAME = Pattern.compile("(?!.*\\.\\.)[A-Za-z0-9][A-Za-z0-9_.:/@-]{0,400}");
    private static final Pattern OURS = Pattern.compile("(?:(?:index\\.)?docker\\.io/)?fixproof/([^:@]+)(?:[:@].*)?");
    private static final int FETCH_MINUTES = 20;

    private final DockerEngine engine;
    private final Map<String, Object> fetching = new ConcurrentHashMap<>();

    /** What a container inherits from its image. */
    record Image(String name, String id, List<String> volumes, List<String> variables) {}

    Images(DockerEngine engine) {
        this.engine = engine;
    }

    Image resolve(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new FixproofException(
                    ErrorCode.INVALID_KIT, "'%s' is not the name of an image, such as python:3.13.".formatted(name));
        }
        String path = "/images/" + name + "/json";
        DockerEngine.Reply reply = engine.get(path);
        if (reply.status() == 404) {
            // Recipes share their parents, so they are built one at a time.
            String key = OURS.matcher(name).matches() ? "" : name;
            synchronized (fetching.computeIfAbsent(key, any -> new Object())) {
                try {
                    if (engine.get(path).status() == 404) {
                        fetch(name);
                    }
                } finally {
                    fetching.remove(name);
                }
            }
            reply = engine.get(path);
        }
        if (!reply.succeeded()) {
            throw unavailable(name, reply.message());
        }
        JsonNode image = reply.body();
        return new Image(
                name,
                image.path("Id").asString(),
                List.copyOf(image.at("/Config/Volumes").propertyNames()),
                Inspection.variableNames(image));
    }

    /** Ours are never pulled: whoever holds that name on a public registry is not to supply the relay. */
    private void fetch(String name) {
        Matcher ours = OURS.matcher(name);
        try {
            if (ours.matches()) {
                build(name, ours.group(1));
            } else {
                Pull.run(engine, name);
            }
        } catch (InterruptedException e) {
            throw FixproofException.cancelled(e);
        } catch (IOException e) {
            throw unavailable(name, e.getMessage() + ".");
        }
    }

    private void build(String name, String recipe) throws IOException, InterruptedException {
        Path recipes = Path.of(System.getProperty("fixproof.home", ""), "docker");
        if (!recipes.isAbsolute() || !Files.exists(recipes.resolve(recipe).resolve("Dockerfile"))) {
            throw unavailable(name, "Check its name, and run scripts/setup, which builds the images of docker/.");
        }
        ProcessBuilder builder =
                new ProcessBuilder("bash", recipes.resolve("build").toString(), recipe);
        builder.environment().put("DOCKER_HOST", engine.endpoint().host().toString());
        Process process = builder.redirectErrorStream(true).start();
        Tail log = new Tail();
        process.getOutputStream().close();
        process.getInputStream().transferTo(log);
        if (process.waitFor() != 0) {
            throw unavailable(name, "Run scripts/setup. Building it ended with:\n" + log.text());
        }
    }

    private static FixproofException unavailable(String name, String detail) {
        return new FixproofException(
                ErrorCode.IMAGE_UNAVAILABLE, "The image %s is not available. %s".formatted(name, detail));
    }

    /** A class apart, so that the typed client is loaded only when there is something to pull. */
    private static final class Pull {
        static void run(DockerEngine engine, String name) throws IOException, InterruptedException {
            // With no tag, the engine would pull every tag.
            boolean tagged = name.indexOf(':', name.lastIndexOf('/') + 1) >= 0;
            boolean ended;
            try (DockerClient client = engine.client()) {
                ended = client.pullImageCmd(tagged ? name : name + ":latest")
                        .start()
                        .awaitCompletion(FETCH_MINUTES, TimeUnit.MINUTES);
            } catch (RuntimeException e) {
                throw unavailable(
                        name,
                        "Check its name, or fetch it with `docker pull`. The engine said: "
                                + String.valueOf(e.getMessage()).strip());
            }
            if (!ended) {
                throw unavailable(name, "Pulling it took too long. Fetch it with `docker pull`.");
            }
        }
    }
}
