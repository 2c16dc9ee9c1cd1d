package dev.fixproof.core.report;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReportInputTest {

    private static byte[] gzip(byte[] bytes) throws IOException {
        var zipped = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(zipped)) {
            out.write(bytes);
        }
        return zipped.toByteArray();
    }

    @ParameterizedTest
    @EnumSource
    void howAFileWasSavedChangesNothing(ReportFormat format) throws IOException {
        String text = new String(Imported.json(Samples.of(format)), UTF_8);
        Imported clean = Imported.of(text.getBytes(UTF_8));

        assertThat(Imported.of(("\uFEFF" + text).getBytes(UTF_8))).isEqualTo(clean);
        assertThat(Imported.of(("\n" + text + "\n\n").replace("\n", "\r\n").getBytes(UTF_8)))
                .isEqualTo(clean);
        assertThat(Imported.of(text.getBytes(UTF_16))).isEqualTo(clean);
        assertThat(Imported.of(gzip(text.getBytes(UTF_8)))).isEqualTo(clean);
    }

    @Test
    void aReportTooLargeToHoldIsReadFromDisk() {
        String results = IntStream.rangeClosed(1, 8000)
                .mapToObj(line -> Imported.result("R", "a.py", line, "run(q)", ""))
                .collect(Collectors.joining(","));

        Imported report = Imported.of(Imported.sarif(results, "{'id':'R','properties':{'cwe':'89'}}", ""));

        assertThat(report.identities().stream().distinct()).hasSize(8000);
        assertThat(report.alerts()).allMatch(alert -> "CWE-89".equals(alert.cwe()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            " "                                          | The report is empty
            Working... 100%                              | Line 1, column
            <xml/>                                       | not valid JSON
            {'runs':[{'results':[{'ruleId':              | cut short
            {'name':'shop'}                              | not a scanner's report. Fixproof reads SARIF
            {'bomFormat':'x','vulnerabilities':[]}       | not a scanner's report
            {'results':[{'id':1}]}                       | (/results/0): this is not a result of
            {'runs':[{'results':{}}]}                    | (/runs/0/results): expected a list
            {'runs':[],'version':'1.0.0'}                | another version
            {'results':[{'test_id':'B1'},{}]}            | (/results/1): this entry has no
            {'matches':[]} {'runs':[]}                   | a sarif report follows a grype one
            {'rule':'r','triage':'keep','severity':'big'} | must be one of [critical, high
            """)
    void aBadReportIsRefusedWholeWithWhereAndWhy(String report, String message) {
        List<Alert> passedOn = new ArrayList<>();

        assertThatThrownBy(() -> Reports.read(new ByteArrayInputStream(Imported.json(report)), passedOn::add))
                .hasMessageContaining(message)
                .hasFieldOrPropertyWithValue("code", ErrorCode.INVALID_REPORT);
        assertThat(passedOn).isEmpty();
    }

    @Test
    void aGzipFileThatIsCutShortIsRefused() throws IOException {
        byte[] whole = gzip(Imported.json(Samples.of(ReportFormat.SARIF)));

        assertThatThrownBy(() -> Imported.of(Arrays.copyOf(whole, whole.length - 9)))
                .isInstanceOf(FixproofException.class)
                .hasMessageContaining("cut short");
    }

    @Test
    void nestingAndTheSizeOfOneEntryAreLimited() {
        assertThatThrownBy(() -> Imported.of("{'runs':[],'x':" + "[".repeat(300)))
                .hasMessageContaining("nested over 200 deep")
                .hasFieldOrPropertyWithValue("code", ErrorCode.TOO_LARGE);
        assertThatThrownBy(() -> Imported.of(Imported.sarif("{'taxa':[" + "{},".repeat(300_000) + "{}]}", "", "")))
                .hasMessageContaining("one entry takes over 16 MB");
    }

    @Test
    void longTextIsCutToWhatIsKept() {
        Alert alert = Imported.of(Imported.sarif(Imported.result("R", "a", 1, "x".repeat(50_000), ""), "", ""))
                .only();

        assertThat(alert.snippet()).hasSize(4000).endsWith("…");
    }

    @Test
    void aDeliveryIsAReportOrAnEnvelopeAroundOne() {
        for (ReportFormat format : ReportFormat.values()) {
            for (String body : List.of(Samples.of(format), "{'data':" + Samples.of(format) + ",'type':'scan.done'}")) {
                try (Report report =
                        Reports.openDelivered(Imported.stream(body), size -> {}).orElseThrow()) {
                    assertThat(report.summary())
                            .isEqualTo(Imported.of(Samples.of(format)).summary());
                }
            }
        }
        assertThat(Reports.openDelivered(Imported.stream("{'type':'ping','data':{}}"), size -> {}))
                .isEmpty();
    }
}
