package dev.fixproof.api.source;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.blob.ArchiveBody;
import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.core.tree.Archives;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.UUID;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Sources and kits")
class SourceController {
    private final Sources sources;
    private final Findings findings;

    SourceController(Sources sources, Findings findings) {
        this.sources = sources;
        this.findings = findings;
    }

    @PutMapping("/findings/{id}/source")
    @Allowed(Permission.ENGINEER)
    @ArchiveBody
    @Operation(summary = "Upload a finding's source")
    Trees.Stored put(Caller caller, @PathVariable UUID id, HttpServletRequest upload) throws IOException {
        String flagged = findings.get(caller, id).path();
        Archives.Limits limits = Archives.Limits.DEFAULT;
        return sources.put(caller, id, Archives.readAround(Trees.body(upload, limits), limits, flagged));
    }

    @GetMapping("/findings/{id}/source")
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "Download a finding's source as a tar.gz, without any kit")
    void get(Caller caller, @PathVariable UUID id, HttpServletResponse response) throws IOException {
        Trees.send(sources.get(caller, id), "source", response);
    }

    @PutMapping("/projects/{name}/source")
    @Allowed(Permission.ENGINEER)
    @ArchiveBody
    @Operation(summary = "Upload a project's default source")
    Trees.Stored putDefault(Caller caller, @PathVariable String name, HttpServletRequest upload) throws IOException {
        caller.require(Permission.ENGINEER, name);
        return sources.putDefault(caller, name, Trees.read(upload, Archives.Limits.DEFAULT));
    }

    @GetMapping("/projects/{name}/source")
    @Allowed(Permission.READ_KITS)
    @Operation(summary = "Download a project's default source as a tar.gz")
    void getDefault(Caller caller, @PathVariable String name, HttpServletResponse response) throws IOException {
        Trees.send(sources.getDefault(caller, name), "source", response);
    }
}
