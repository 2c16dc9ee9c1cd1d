package dev.fixproof.api.github;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.core.json.Json;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ChecksTest {
    private static List<JsonNode> all(String json) {
        return Json.mapper()
                .readTree("[" + json.replace('\'', '"') + "]")
                .valueStream()
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', emptyValue = "", textBlock = """
            ""                                                    | ""                                              | ""                   | false | 0
            ""                                                    | {'status':'completed','conclusion':'skipped'}   | ""                   | false | 0
            ""                                                    | ""                                              | {'state':'success'}  | true  | 0
            ""                                                    | {'status':'completed','conclusion':'success'}   | {'state':'pending'}  | false | 0
            ""                                                    | {'status':'completed','conclusion':'success'}   | {'state':'error'}    | false | 1
            ""                                                    | {'status':'completed','conclusion':'a-new-one'} | {'state':'success'}  | false | 1
            {'status':'in_progress','latest_check_runs_count':1}  | {'status':'completed','conclusion':'success'}   | ""                   | false | 0
            {'status':'queued','latest_check_runs_count':0}       | {'status':'completed','conclusion':'success'}   | ""                   | true  | 0
            {'status':'completed','conclusion':'startup_failure'} | ""                                              | {'state':'success'}  | false | 1
            """)
    void greenNeedsOneSuccessAndNothingElseOpenOrFailed(
            String suites, String runs, String statuses, boolean green, int failed) {
        Checks checks = Checks.of(all(suites), all(runs), all(statuses));

        assertThat(checks.isGreen()).isEqualTo(green);
        assertThat(checks.failed()).hasSize(failed);
    }
}
