package dev.fixproof.core.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ReportPropertiesTest {

    @Property(seed = "1", tries = 150)
    void theOrderOfKeysChangesNothing(@ForAll ReportFormat format, @ForAll Random random) {
        byte[] shuffled = rewritten(format, random, value -> value);

        assertThat(Imported.of(shuffled)).isEqualTo(Imported.of(Samples.of(format)));
    }

    @Property(seed = "2", tries = 600)
    void valuesOfTheWrongTypeGiveStorableAlertsOrAClearRefusal(@ForAll ReportFormat format, @ForAll Random random) {
        List<Object> odd =
                Arrays.asList(null, "", " ", "\0", "%00", -1, 1e99, true, List.of(), Map.of(), List.of(List.of(1)));
        byte[] report = rewritten(
                format, random, value -> random.nextInt(12) == 0 ? odd.get(random.nextInt(odd.size())) : value);

        try {
            assertThat(Imported.of(report).alerts()).allSatisfy(alert -> {
                assertThat(alert.toString()).doesNotContain("\0");
                assertThat(alert.title()).isNotBlank();
            });
        } catch (FixproofException refusal) {
            assertThat(refusal.code()).isEqualTo(ErrorCode.INVALID_REPORT);
        }
    }

    @Property(seed = "3", tries = 200)
    void aReportCutShortIsNeverAccepted(@ForAll ReportFormat format, @ForAll Random random) {
        byte[] whole = Imported.json(Samples.of(format));

        assertThatThrownBy(() -> Imported.of(Arrays.copyOf(whole, random.nextInt(whole.length))))
                .isInstanceOf(FixproofException.class);
    }

    @Property(seed = "4", tries = 100)
    void insertingLinesAnywhereKeepsEveryIdentityAndKeepsThemApart(
            @ForAll @Size(min = 1, max = 30) List<@IntRange(max = 3) Integer> statements, @ForAll Random random) {
        StringJoiner before = new StringJoiner(",");
        StringJoiner after = new StringJoiner(",");
        int inserted = 0;
        for (int line = 1; line <= statements.size(); line++) {
            String code = "call(" + statements.get(line - 1) + ")";
            inserted += random.nextInt(3);
            before.add(Imported.result("R", "a.py", line, code, ""));
            after.add(Imported.result("R", "a.py", line + inserted, code, ""));
        }

        assertThat(Imported.of(Imported.sarif(after.toString(), "", "")).identities())
                .doesNotHaveDuplicates()
                .isEqualTo(
                        Imported.of(Imported.sarif(before.toString(), "", "")).identities());
    }

    private static byte[] rewritten(ReportFormat format, Random random, UnaryOperator<Object> change) {
        Object report = Json.mapper().readValue(Imported.json(Samples.of(format)), Object.class);
        return Json.mapper().writeValueAsBytes(shuffled(report, random, change));
    }

    private static Object shuffled(Object value, Random random, UnaryOperator<Object> change) {
        if (value instanceof Map<?, ?> fields) {
            List<Object> keys = new ArrayList<>(fields.keySet());
            Collections.shuffle(keys, random);
            Map<Object, Object> copy = new LinkedHashMap<>();
            keys.forEach(key -> copy.put(key, change.apply(shuffled(fields.get(key), random, change))));
            return copy;
        }
        if (value instanceof List<?> items) {
            return items.stream()
                    .map(item -> change.apply(shuffled(item, random, change)))
                    .toList();
        }
        return value;
    }
}
