package dev.fixproof.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;

/** A report, read. Tests write its JSON with single quotes. */
record Imported(ScanSummary summary, List<Alert> alerts) {

    static byte[] json(String singleQuoted) {
        return singleQuoted.replace('\'', '"').getBytes(UTF_8);
    }

    static ByteArrayInputStream stream(String singleQuoted) {
        return new ByteArrayInputStream(json(singleQuoted));
    }

    static Imported of(String singleQuoted) {
        return of(json(singleQuoted));
    }

    static Imported of(byte[] bytes) {
        List<Alert> alerts = new ArrayList<>();
        return new Imported(Reports.read(new ByteArrayInputStream(bytes), alerts::add), alerts);
    }

    /** A SARIF file of one run, whose results come before everything that they refer to. */
    static String sarif(String results, String rules, String more) {
        return "{'runs':[{'results':[" + results + "],'tool':{'driver':{'name':'Lint','rules':[" + rules + "]}}" + more
                + "}],'version':'2.1.0'}";
    }

    static String result(String rule, String uri, int line, String snippet, String more) {
        return "{'ruleId':'" + rule + "','message':{'text':'Look here.'},'locations':[{'physicalLocation':{"
                + "'artifactLocation':{'uri':'" + uri + "'},'region':{'startLine':" + line + ",'snippet':{'text':'"
                + snippet + "'}}}}]" + more + "}";
    }

    Alert only() {
        assertThat(alerts).hasSize(1);
        return alerts.get(0);
    }

    List<String> identities() {
        return alerts.stream().map(Alert::identity).toList();
    }
}
