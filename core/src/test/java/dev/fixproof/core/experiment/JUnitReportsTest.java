package dev.fixproof.core.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class JUnitReportsTest {
    private static final String REPORT = """
            <testsuites><testsuite name="s">
              <testcase classname="c" name="passes"><system-out>error</system-out></testcase>
              <testcase classname="c" name="passes"/>
              <testcase classname="c" name="fails"><failure message="x">trace</failure></testcase>
              <testcase name="errs"><error/></testcase>
              <testcase name="skipped"><skipped/></testcase>
              <testcase name="disabled" status="notrun"/>
            </testsuite></testsuites>""";

    @Test
    void onlyATestThatRanAndDidNotFailHasPassed() {
        JUnitReports reports = read("\uFEFF" + REPORT);

        assertThat(reports.passed()).isEqualTo(Map.of("c.passes", 2));
        assertThat(reports.failed()).containsExactlyInAnyOrder("c.fails", "errs", "skipped", "disabled");
    }

    @Test
    void expandsNoEntity() {
        assertThat(read("<!DOCTYPE t [<!ENTITY e 'x'>]><t><testcase name='&e;'/></t>")
                        .passed())
                .isEmpty();
    }

    @Property(seed = "1", tries = 50)
    void aReportThatWasCutShortVouchesForNothing(@ForAll @IntRange(max = 390) int length) {
        assertThat(read(REPORT.substring(0, Math.min(length, REPORT.length() - 1)))
                        .passed())
                .isEmpty();
    }

    private static JUnitReports read(String xml) {
        JUnitReports reports = new JUnitReports();
        reports.read(new ByteArrayInputStream(xml.getBytes(UTF_8)));
        return reports;
    }
}
