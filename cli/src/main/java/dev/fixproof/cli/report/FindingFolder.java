package dev.fixproof.cli.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.fixproof.cli.shell.Shell;
import dev.fixproof.core.report.Alert;
import dev.fixproof.core.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The folder that {@code scan} writes, and {@code triage} and {@code upload} read. */
record FindingFolder(Path path) {
    static final String DEFAULT = "fixproof-findings";
    static final int MAX_FINDINGS = 10_000;

    private static final Comparator<FindingFile> GRAVEST_FIRST = Comparator.comparing(
                    (FindingFile file) -> file.alert().severity())
            .thenComparing(file -> Objects.requireNonNullElse(file.alert().path(), ""))
            .thenComparingInt(FindingFile::line)
            .thenComparing(FindingFile::path);

    /** What a scan did to the folder. */
    record Merged(int found, int added, int gone) {}

    /** The findings that the last scan still reported, gravest first. */
    List<FindingFile> reported() throws IOException {
        if (!Files.isDirectory(path)) {
            throw Shell.wrongCall("There is no folder %s. 'fixproof scan DIR' writes it.".formatted(path));
        }
        return all().stream().filter(FindingFile::open).sorted(GRAVEST_FIRST).toList();
    }

    /** Adds a scan. No file is ever deleted, and decisions and edits stay. */
    Merged merge(Report report) throws IOException {
        if (report.summary().found() > MAX_FINDINGS) {
            throw Shell.wrongCall("The scan found %d, and a folder takes %d. Scan a part, or use 'fixproof import'."
                    .formatted(report.summary().found(), MAX_FINDINGS));
        }
        Files.createDirectories(path);
        List<FindingFile> before = all();
        Map<String, List<FindingFile>> twins =
                before.stream().collect(groupingBy(file -> file.alert().fingerprint()));
        Map<String, FindingFile> unseen =
                before.stream().collect(toMap(file -> file.alert().identity(), file -> file, (first, copy) -> first));
        int known = unseen.size();
        Set<String> seen = new HashSet<>();
        report.forEach(alert -> twins.getOrDefault(alert.fingerprint(), List.of()), alert -> {
            if (seen.add(alert.identity())) {
                FindingFile file = unseen.remove(alert.identity());
                (file == null ? FindingFile.of(path, alert) : file.reportedAgain(alert)).save();
            }
        });
        List<FindingFile> gone = unseen.values().stream()
                .filter(file -> file.open() && wouldHaveReported(report, file.alert()))
                .toList();
        gone.forEach(file -> file.noLongerReported().save());
        return new Merged(seen.size(), seen.size() - (known - unseen.size()), gone.size());
    }

    private static boolean wouldHaveReported(Report report, Alert alert) {
        return report.summary().scans().stream()
                .anyMatch(scan -> scan.tool().equals(alert.tool())
                        && scan.category().equals(alert.category())
                        && scan.covers(alert.path()));
    }

    private List<FindingFile> all() throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> {
                        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
                        return name.endsWith(".json") && !name.startsWith(".");
                    })
                    .sorted()
                    .map(FindingFile::read)
                    .toList();
        }
    }
}
