package dev.fixproof.cli.kit;

import static dev.fixproof.cli.shell.Shell.wrongCall;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a source seems to be started.
 *
 * @param because the file that gave it away
 */
record Launch(String image, @Nullable String build, String start, String because) {
    static final int USUAL_PORT = 8000;

    private static final String JS = ".*\\.[cm]?js";
    private static final String PORT_IN_CODE =
            "(?i)(?:\\bport\\s*[=:]\\s*|\\.listen\\(\\s*|InetSocketAddress\\((?:[^,)]{1,40},\\s*)?|Server\\(\\([^,)]{1,40},\\s*)(\\d{2,5})\\b";

    static Launch guess(Code code) {
        return Stream.of(node(code), python(code), java(code))
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow(() -> wrongCall("--source holds no Python, Node or Java program that starts a server."
                        + " Name the folder that does, or write the kit by hand: docs/kit.md has one to start from."));
    }

    int port(Code code, @Nullable Integer requested, List<String> guesses) {
        if (start.contains("$PORT") || code.find(".*", "[\"'.]PORT\\b").isPresent()) {
            guesses.add("port %d, given to the app as PORT".formatted(USUAL_PORT));
            return USUAL_PORT;
        }
        Optional<Code.Hit> written = code.find(".*", PORT_IN_CODE).filter(hit -> Integer.parseInt(hit.text()) < 65_536);
        int usual = code.find(".*\\.py", "\\bFlask\\(").isPresent() ? 5000 : USUAL_PORT;
        int port = written.map(hit -> Integer.parseInt(hit.text())).orElse(requested == null ? usual : requested);
        guesses.add("port %d, %s"
                .formatted(
                        port,
                        written.map(hit -> "from " + hit.file())
                                .orElse(requested == null ? "the usual one" : "from the URL")));
        return port;
    }

    private static Optional<Launch> node(Code code) {
        Optional<Launch> scripted = code.text("package.json")
                .flatMap(text -> firstGroup("\"start\"\\s*:\\s*\"(node [^\"\\\\]+)\"", text))
                .map(start -> new Launch("fixproof/node", null, start, "package.json"));
        return scripted.or(() -> code.find(JS, "\\.listen\\(")
                .map(hit -> new Launch("fixproof/node", null, "node " + word(hit.file()), hit.file())));
    }

    private static Optional<Launch> python(Code code) {
        return code.find("manage\\.py", "django")
                .map(hit -> python("manage.py runserver --noreload $PORT", hit))
                .or(() -> code.find(".*\\.py", "\\b(?:app|application|uvicorn)\\.run\\(|serve_forever\\(|run_app\\(")
                        .map(hit -> python(word(hit.file()), hit)))
                .or(() -> code.find(".*\\.py", "\\bFlask\\(")
                        .map(hit -> python("-m flask --app %s run --port $PORT".formatted(word(hit.file())), hit)))
                .or(() -> code.find(".*\\.py", "__main__").map(hit -> python(word(hit.file()), hit)));
    }

    private static Launch python(String arguments, Code.Hit hit) {
        return new Launch("fixproof/python", null, "python3 " + arguments, hit.file());
    }

    private static Optional<Launch> java(Code code) {
        return code.find(".*\\.java", "void\\s+main\\s*\\(").map(hit -> {
            String name = hit.file().replaceAll("^.*/|\\.java$", "");
            String inPackage = code.text(hit.file())
                    .flatMap(text -> firstGroup("(?m)^package\\s+([\\w.]+)", text))
                    .map(prefix -> prefix + ".")
                    .orElse("");
            return new Launch(
                    "fixproof/java",
                    "javac -d /tmp/classes $(find . -name '*.java' -not -path '*/test/*')",
                    "java -cp /tmp/classes " + word(inPackage + name),
                    hit.file());
        });
    }

    private static Optional<String> firstGroup(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().findFirst().map(match -> match.group(1));
    }

    private static String word(String name) {
        return name.matches("[\\w./-]+") ? name : "'" + name.replace("'", "'\\''") + "'";
    }
}
