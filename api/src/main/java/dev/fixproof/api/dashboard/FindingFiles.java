package dev.fixproof.api.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.attempt.Attempts;
import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.kit.Kits;
import dev.fixproof.api.page.Show;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.source.Sources;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.tree.Archives;
import dev.fixproof.core.tree.RepoPath;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.util.unit.DataSize;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.servlet.View;

/** A finding's source, kit and patches, up and down. */
@Controller
@RequestMapping("/findings/{id}")
class FindingFiles {
    private static final DataSize LARGEST_MANIFEST = DataSize.ofMegabytes(4);

    private final Findings findings;
    private final Sources sources;
    private final Kits kits;
    private final Attempts attempts;

    FindingFiles(Findings findings, Sources sources, Kits kits, Attempts attempts) {
        this.findings = findings;
        this.sources = sources;
        this.kits = kits;
        this.attempts = attempts;
    }

    @PostMapping("/patches")
    @Allowed(Permission.FIX)
    View submit(
            Caller caller,
            @PathVariable UUID id,
            @RequestParam(required = false) @Nullable MultipartFile file,
            @RequestParam(defaultValue = "") String text,
            @RequestParam(required = false) @Nullable String fixer)
            throws IOException {
        findings.get(caller, id);
        boolean chosen = file != null && !file.isEmpty();
        if (chosen != text.isBlank()) {
            throw Problem.invalid(
                    chosen
                            ? "Choose a file or paste a patch, not both."
                            : "Choose a file that holds a patch, or paste one.");
        }
        // A browser sends every line break of a text area as CRLF.
        byte[] patch = chosen
                ? bytes("A patch", file, Attempts.LARGEST_PATCH)
                : text.replace("\r\n", "\n").getBytes(UTF_8);
        return VerificationPages.pageOf(attempts.submit(caller, id, patch, fixer, null));
    }

    @PostMapping("/source")
    @Allowed(Permission.ENGINEER)
    View putSource(Caller caller, @PathVariable UUID id, @RequestParam(required = false) @Nullable MultipartFile file)
            throws IOException {
        String flagged = findings.get(caller, id).path();
        return stored(id, "source", sources.put(caller, id, unpack(file, Archives.Limits.DEFAULT, flagged)));
    }

    /** Many kits are one file, which nobody should have to zip. */
    @PostMapping("/kit")
    @Allowed(Permission.ENGINEER)
    View putKit(Caller caller, @PathVariable UUID id, @RequestParam(required = false) @Nullable MultipartFile file)
            throws IOException {
        findings.get(caller, id);
        boolean isManifest = String.valueOf(Input.required("file", file).getOriginalFilename())
                .matches("(?i).*\\.ya?ml");
        Tree kit = isManifest
                ? Tree.of(Map.of(
                        new RepoPath(Kit.MANIFEST),
                        TreeFile.of(TreeFile.Kind.REGULAR, bytes(Kit.MANIFEST, file, LARGEST_MANIFEST))))
                : unpack(file, Kits.LIMITS, null);
        return stored(id, "kit", kits.put(caller, id, kit));
    }

    @GetMapping("/source")
    @Allowed(Permission.READ_FINDINGS)
    void getSource(Caller caller, @PathVariable UUID id, HttpServletResponse response) throws IOException {
        Trees.send(sources.get(caller, id), "source", response);
    }

    @GetMapping("/kit")
    @Allowed(Permission.READ_KITS)
    void getKit(Caller caller, @PathVariable UUID id, HttpServletResponse response) throws IOException {
        Trees.send(kits.get(caller, id).files(), "kit", response);
    }

    private static View stored(UUID finding, String what, Trees.Stored tree) {
        return FindingPages.pageOf(finding)
                .saying("The %s is stored: %s.".formatted(what, Show.count(tree.files(), "file")));
    }

    private static Tree unpack(@Nullable MultipartFile file, Archives.Limits limits, @Nullable String knownFile)
            throws IOException {
        try (InputStream in = Input.required("file", file).getInputStream()) {
            return Archives.readAround(in, limits, knownFile);
        }
    }

    private static byte[] bytes(String what, @Nullable MultipartFile file, DataSize limit) throws IOException {
        try (InputStream in = Input.limited(what, Input.required("file", file).getInputStream(), limit)) {
            return in.readAllBytes();
        }
    }
}
