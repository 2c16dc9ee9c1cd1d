package dev.fixproof.cli.report;

import dev.fixproof.cli.shell.Shell;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.report.Alert;
import dev.fixproof.core.report.Earlier;
import dev.fixproof.core.report.ReportFormat;
import dev.fixproof.core.report.Reports;
import dev.fixproof.core.report.ScanSummary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One finding between scan and upload: an alert as JSON, and a person's decision on it.
 *
 * @param json the file as it stands, with any keys that a person added
 */
record FindingFile(Path path, ObjectNode json, Alert alert, Triage triage) implements Earlier {
    private static final long MAX_BYTES = 1 << 20;
    private static final String STILL_REPORTED = "stillReported";

    enum Triage {
        UNDECIDED,
        KEEP,
        DROP
    }

    static FindingFile read(Path path) {
        try {
            if (Files.size(path) > MAX_BYTES) {
                throw Shell.wrongCall(path + " is over 1 MB, so it is not one finding. Move it out of the folder.");
            }
            return parse(path, Files.readAllBytes(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static FindingFile of(Path folder, Alert alert) {
        String file = Objects.requireNonNullElse(alert.path(), "");
        String name = "%s-%s-%.12s-%d.json"
                .formatted(ending(alert.rule()), ending(file), alert.fingerprint(), alert.occurrence());
        ObjectNode json = Json.mapper().createObjectNode().put("triage", Words.of(Triage.UNDECIDED));
        json.setAll(Json.mapper().<ObjectNode>valueToTree(alert));
        return new FindingFile(folder.resolve(name), json, alert, Triage.UNDECIDED);
    }

    /** The end of a scanner's text, in characters that are safe in a file's name. */
    private static String ending(String text) {
        return text.substring(Math.max(0, text.length() - 40)).replaceAll("[^A-Za-z0-9]+", "_");
    }

    private static FindingFile parse(Path path, byte[] bytes) {
        List<Alert> alerts = new ArrayList<>();
        ScanSummary summary;
        try {
            summary = Reports.read(new ByteArrayInputStream(bytes), alerts::add);
        } catch (FixproofException e) {
            throw new FixproofException(e.code(), path + ": " + e.getMessage(), e);
        }
        JsonNode json = summary.format() == ReportFormat.FIXPROOF && alerts.size() == 1
                ? Json.mapper().readTree(bytes)
                : null;
        if (!(json instanceof ObjectNode fields)) {
            throw Shell.wrongCall(path + " is not one finding. Send a scanner's report with 'fixproof import'.");
        }
        Triage triage = Words.parse(Triage.class, fields.path("triage").asString("undecided"))
                .orElseThrow(() -> Shell.wrongCall(path + ": \"triage\" must be keep, drop or undecided."));
        return new FindingFile(path, fields, alerts.get(0), triage);
    }

    /** The file with a change made, once checked. Nothing is written. */
    FindingFile with(Consumer<ObjectNode> change) {
        ObjectNode changed = json.deepCopy();
        change.accept(changed);
        return parse(path, Json.mapper().writeValueAsBytes(changed));
    }

    FindingFile decided(Triage decision) {
        return with(fields -> fields.put("triage", Words.of(decision)));
    }

    /** As a later scan found it. Only the line follows the scanner, since a person may have edited the rest. */
    FindingFile reportedAgain(Alert again) {
        return with(fields -> fields.put("line", again.line()).remove(STILL_REPORTED));
    }

    FindingFile noLongerReported() {
        return with(fields -> fields.put(STILL_REPORTED, false));
    }

    void save() {
        try {
            Path partial = path.resolveSibling(path.getFileName() + ".tmp");
            Files.writeString(partial, json.toPrettyString() + "\n");
            Files.move(partial, path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public int occurrence() {
        return alert.occurrence();
    }

    @Override
    public int line() {
        return Objects.requireNonNullElse(alert.line(), 0);
    }

    @Override
    public boolean open() {
        return json.path(STILL_REPORTED).asBoolean(true);
    }
}
