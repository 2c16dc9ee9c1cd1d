package dev.fixproof.core.kit;

import dev.fixproof.core.dependency.DependencyRule;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.core.tree.Glob;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a kit strictly. Every refusal names the file, the line and the mend. */
public final class KitReader {
    static final int MAX_SECONDS = 3600;

    private static final int DEFAULT_SECONDS = 30;
    private static final int INSTALL_SECONDS = 600;
    private static final int MAX_SERVICES = 8;
    private static final Pattern SIZE = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?([mg])i?b?");

    /** Test folders and files, and the hooks through which a patch could steer a test runner. */
    private static final List<String> USUAL_TEST_PATHS = List.of(
            "**/test/**",
            "**/tests/**",
            "**/__tests__/**",
            "**/__mocks__/**",
            "**/spec/**",
            "**/testdata/**",
            "**/test*.py",
            "**/*_test.*",
            "**/*.test.*",
            "**/*.spec.*",
            "**/{test,tests,test-*,test_*,*-test}.{js,cjs,mjs,ts,sh}",
            "**/{runtests,run-tests,run_tests}.*",
            "**/{Test[A-Z]*,*Test,*Tests}.java",
            "**/conftest.py",
            "**/pytest.ini",
            "**/.pytest.ini",
            "**/tox.ini",
            "**/sitecustomize.py",
            "**/usercustomize.py",
            "**/jest.config.*",
            "**/jest.setup.*",
            "**/vitest.config.*",
            "**/.mocharc*",
            "**/.rspec",
            "**/phpunit.xml*",
            ".mvn/**");

    /** Modules that would stand in for a test runner. They matter where a report, which they could forge, vouches. */
    private static final List<String> RUNNER_SHADOWS = List.of("pytest.py", "pytest/**", "unittest.py", "unittest/**");

    private KitReader() {}

    public static Kit read(Tree folder) {
        Section kit = Manifest.parse(folder)
                .section(
                        "version",
                        "image",
                        "env",
                        "install",
                        "build",
                        "target",
                        "services",
                        "flag",
                        "attacks",
                        "generate",
                        "benign",
                        "drafted",
                        "tests",
                        "scanner",
                        "dependency",
                        "limits");
        Value version = kit.require("version", "1");
        if (!version.text().equals("1")) {
            throw version.fault("this release reads only 'version: 1'.");
        }
        String image = image(kit);
        Kit.Target target = kit.optional("target", KitReader::target);
        Kit.FlagPlace flag = kit.optional("flag", KitReader::flag);
        CheckReader checks = new CheckReader(folder, target != null, flag != null);
        Optional<Section> limits =
                kit.find("limits").map(value -> value.section("memory", "pids", "cpus", "disk", "seconds"));
        double seconds = limits.flatMap(section -> section.find("seconds"))
                .map(value -> value.number(0.1, MAX_SECONDS))
                .orElse((double) DEFAULT_SECONDS);
        Section drafted = kit.optional("drafted", value -> value.section("by", "attacks", "benign"));
        List<Attack> attacks = checks.attacks(entries("attacks", kit, drafted));
        List<BenignCheck> benign = checks.benign(entries("benign", kit, drafted));
        Kit.Install install = kit.optional("install", KitReader::install);
        Map<String, String> env = env(kit);
        if (install != null && install.run().contains("mvn")) {
            // Java looks its home up by user, not in HOME, and the cell's user has none to write to.
            env.merge("MAVEN_OPTS", "-Duser.home=/tmp", (given, home) -> home + " " + given);
        }
        return new Kit(
                folder,
                image,
                drafted == null
                        ? null
                        : drafted.require("by", "the model's name").filledArgument(),
                env,
                install,
                kit.optional("build", KitReader::commandWithoutKit),
                target,
                kit.find("services").map(value -> services(value, target)).orElse(List.of()),
                flag,
                attacks,
                new GenerateReader(checks, flag != null, attacks, benign).read(kit.list("generate")),
                benign,
                kit.optional("tests", KitReader::tests),
                kit.optional("scanner", KitReader::scanner),
                limits.map(KitReader::limits).orElse(Limits.DEFAULT),
                Duration.ofMillis(Math.round(seconds * 1000)),
                kit.optional("dependency", KitReader::dependency));
    }

    private static List<Value> entries(String key, Section kit, @Nullable Section drafted) {
        List<Value> entries = new ArrayList<>(kit.list(key));
        entries.addAll(drafted == null ? List.of() : drafted.list(key));
        return entries;
    }

    private static String image(Section section) {
        Value image = section.require("image", "fixproof/python");
        if (!image.text().matches("[A-Za-z0-9][\\w.:/@-]{0,400}")
                || image.text().contains("..")) {
            throw image.fault("'%s' is not the name of an image, such as fixproof/python.".formatted(image.text()));
        }
        return image.text();
    }

    private static Map<String, String> env(Section section) {
        Map<String, String> env = new LinkedHashMap<>();
        section.find("env").map(Value::entries).orElse(Map.of()).forEach((name, value) -> {
            if (!name.matches("[A-Za-z_]\\w*")) {
                throw value.fault("'%s' cannot name a variable. Use letters, digits and _.".formatted(name));
            }
            if (name.equals("FLAG")) {
                throw value.fault("FLAG is set by Fixproof, for 'plant' alone. Remove it.");
            }
            env.put(name, value.argument());
        });
        return env;
    }

    private static String commandWithoutKit(Value value) {
        String command = value.filledArgument();
        if (CheckReader.KIT_FILE.matcher(command).find()) {
            throw value.fault("/kit is not there while '%s' runs. Put the file under overlay/, which is laid over /app."
                    .formatted(value.key()));
        }
        return command;
    }

    private static Kit.Install install(Value value) {
        if (!value.isMapping()) {
            return new Kit.Install(commandWithoutKit(value), List.of(), Duration.ofSeconds(INSTALL_SECONDS));
        }
        Section install = value.section("run", "files", "seconds");
        return new Kit.Install(
                commandWithoutKit(install.require("run", "npm ci --ignore-scripts")),
                install.find("files").map(KitReader::globs).orElse(List.of()),
                Duration.ofSeconds(install.find("seconds")
                        .map(limit -> limit.integer(1, MAX_SECONDS))
                        .orElse(INSTALL_SECONDS)));
    }

    private static List<String> globs(Value value) {
        List<String> patterns =
                value.oneOrMany().stream().map(Value::filledArgument).toList();
        try {
            patterns.forEach(Glob::of);
        } catch (FixproofException e) {
            throw value.fault(e.getMessage());
        }
        return patterns;
    }

    private static int port(Section section) {
        return section.require("port", "8000").integer(1, 65_535);
    }

    private static Kit.Target target(Value value) {
        Section target = value.section("start", "port");
        return new Kit.Target(commandWithoutKit(target.require("start", "python3 app.py")), port(target));
    }

    private static List<Kit.Service> services(Value value, Kit.@Nullable Target target) {
        Set<Integer> ports = new HashSet<>(target == null ? Set.of() : Set.of(target.port()));
        List<Kit.Service> services = new ArrayList<>();
        value.entries().forEach((name, entry) -> {
            if (!name.matches("\\w[\\w.-]{0,62}") || services.size() == MAX_SERVICES) {
                throw entry.fault("a kit may have %d services, each named by one short word.".formatted(MAX_SERVICES));
            }
            Section service = entry.section("image", "start", "port", "env");
            int port = port(service);
            if (!ports.add(port)) {
                throw entry.fault("port %d is taken: all containers share one loopback. Give '%s' another."
                        .formatted(port, name));
            }
            String start = commandWithoutKit(service.require("start", "/usr/local/bin/scratch-postgres"));
            services.add(new Kit.Service(name, image(service), start, port, env(service)));
        });
        return List.copyOf(services);
    }

    private static Kit.FlagPlace flag(Value value) {
        Section flag = value.section("file", "plant", "read");
        String file = flag.optional("file", KitReader::flagFile);
        if (flag.find("plant").isEmpty() && flag.find("read").isEmpty() && file != null) {
            return new Kit.FlagPlace(file, null, null);
        }
        if (flag.find("plant").isEmpty()) {
            throw value.fault("'flag' needs a 'file', or a 'plant' command with its 'read'.");
        }
        return new Kit.FlagPlace(
                file,
                flag.optional("plant", Value::filledArgument),
                flag.require("read", "a command that prints the planted flag").filledArgument());
    }

    private static String flagFile(Value value) {
        String file = value.filledArgument();
        if (file.startsWith("/") && !file.startsWith("/tmp/") && !file.startsWith("/app/")) {
            throw value.fault("only /tmp and /app are writable. Put the flag there, as in /tmp/secret.txt.");
        }
        return file.startsWith("/") ? file : "/app/" + file;
    }

    private static Kit.Tests tests(Value value) {
        Section tests = value.section("run", "report", "protect");
        List<String> usual = tests.find("report").isEmpty()
                ? USUAL_TEST_PATHS
                : Stream.concat(USUAL_TEST_PATHS.stream(), RUNNER_SHADOWS.stream())
                        .toList();
        return new Kit.Tests(
                commandWithoutKit(tests.require("run", "python3 -m pytest --junitxml out/tests.xml")),
                tests.optional("report", KitReader::reportPattern),
                tests.find("protect").map(KitReader::globs).orElse(usual));
    }

    private static String reportPattern(Value value) {
        String pattern = value.filledArgument();
        if (pattern.length() > 200 || pattern.split("\\*\\*", -1).length > 3) {
            throw value.fault("'report' may be 200 characters long and hold ** twice, as in **/reports/*.xml.");
        }
        return pattern;
    }

    private static Kit.Scanner scanner(Value value) {
        Section scanner = value.section("run", "rule", "path", "gate");
        return new Kit.Scanner(
                commandWithoutKit(scanner.require("run", "bandit -q -r . -f json")),
                scanner.optional("rule", Value::filledArgument),
                scanner.optional("path", Value::filledArgument),
                scanner.find("gate").map(Value::bool).orElse(true));
    }

    private static DependencyRule dependency(Value value) {
        Section dependency = value.section("package", "fixed", "folder");
        String packageUrl = dependency.require("package", "pkg:npm/minimist").filledArgument();
        List<String> fixed = dependency.require("fixed", "[0.2.4, 1.2.6]").oneOrMany().stream()
                .map(version -> version.filledArgument().strip())
                .toList();
        String folder =
                dependency.find("folder").map(Value::filledArgument).orElse(".").replaceAll("^\\./|/$", "");
        try {
            return DependencyRule.of(packageUrl, fixed, folder.matches("\\.?") ? "" : new RepoPath(folder) + "/");
        } catch (FixproofException e) {
            throw value.fault(e.getMessage());
        }
    }

    private static Limits limits(Section limits) {
        Limits usual = Limits.DEFAULT;
        long memory = limits.find("memory").map(value -> size(value, 16)).orElse(usual.memoryBytes());
        // A tmpfs counts as memory, so both disks together stay below it: a full disk then reads as a full disk.
        long disk = limits.find("disk").map(value -> size(value, 1)).orElse(memory * 3 / 8);
        return new Limits(
                memory,
                limits.find("pids").map(value -> value.integer(8, 32_768)).orElse(usual.pids()),
                limits.find("cpus").map(value -> value.number(0.1, 64)).orElse(usual.cpus()),
                disk);
    }

    private static long size(Value value, int leastMebibytes) {
        Matcher size = SIZE.matcher(value.text().toLowerCase(Locale.ROOT));
        if (size.matches()) {
            double mebibytes =
                    Double.parseDouble(size.group(1)) * (size.group(2).equals("g") ? 1024 : 1);
            if (mebibytes >= leastMebibytes && mebibytes <= 64 * 1024) {
                return Math.round(mebibytes) << 20;
            }
        }
        throw value.fault("'%s' must be a size from %dm to 64g, such as 512m.".formatted(value.key(), leastMebibytes));
    }
}
