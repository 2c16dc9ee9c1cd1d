package dev.fixproof.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.TestService;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.context.properties.ConfigurationProperties;

class DocsTest {
    private static final Path DOCS = TestService.ROOT.resolve("docs");

    @Test
    void theCurlWalkThroughGoesFromTenantToVerdict(@TempDir Path temporary) throws Exception {
        String script = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Files.readString(DOCS.resolve("api.md")))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
        Path output = temporary.resolve("output");
        ProcessBuilder shell = new ProcessBuilder("bash", "-euo", "pipefail", "-c", script)
                .directory(TestService.ROOT.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        shell.environment()
                .putAll(Map.of(
                        "FIXPROOF_URL",
                        TestService.url(),
                        "FIXPROOF_OPERATOR_TOKEN",
                        TestService.OPERATOR_TOKEN,
                        "no_proxy",
                        "127.0.0.1"));

        int exit = shell.start().waitFor();

        assertThat(Files.readString(output))
                .containsSubsequence(
                        "\"outcome\":\"not-verified\"",
                        "attack-succeeded",
                        "\"outcome\":\"verified\"",
                        "\"verdict\":\"fixable\"",
                        "\"costPerVerifiedFixUsd\":0.05");
        assertThat(exit).isZero();
    }

    @Test
    void everySettingIsOnTheSettingsPage() throws IOException {
        List<String> variables = new ArrayList<>();
        for (Object settings : TestService.context()
                .getBeansWithAnnotation(ConfigurationProperties.class)
                .values()) {
            if (settings.getClass().getName().startsWith("dev.fixproof.")) {
                String prefix = settings.getClass()
                        .getAnnotation(ConfigurationProperties.class)
                        .value();
                for (RecordComponent setting : settings.getClass().getRecordComponents()) {
                    variables.add((prefix + "." + setting.getName())
                            .replaceAll("[.-]|(?=[A-Z])", "_")
                            .toUpperCase(Locale.ROOT));
                }
            }
        }
        String page = Files.readString(DOCS.resolve("settings.md"));

        assertThat(variables).contains("FIXPROOF_DATABASE_URL");
        assertThat(variables)
                .as("settings that docs/settings.md lacks")
                .filteredOn(variable -> !page.contains(variable))
                .isEmpty();
    }
}
