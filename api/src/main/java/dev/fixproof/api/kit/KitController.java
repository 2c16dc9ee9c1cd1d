package dev.fixproof.api.kit;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.blob.ArchiveBody;
import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.finding.Findings;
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
@RequestMapping("/api/v1/findings/{id}/kit")
@Tag(name = "Sources and kits")
class KitController {
    private final Kits kits;
    private final Findings findings;

    KitController(Kits kits, Findings findings) {
        this.kits = kits;
        this.findings = findings;
    }

    @PutMapping
    @Allowed(Permission.ENGINEER)
    @ArchiveBody
    @Operation(summary = "Upload a finding's kit")
    Trees.Stored put(Caller caller, @PathVariable UUID id, HttpServletRequest upload) throws IOException {
        findings.get(caller, id); // So that a wrong id is refused before the upload is read.
        return kits.put(caller, id, Trees.read(upload, Kits.LIMITS));
    }

    @GetMapping
    @Allowed(Permission.READ_KITS)
    @Operation(summary = "Download a finding's kit as a tar.gz")
    void get(Caller caller, @PathVariable UUID id, HttpServletResponse response) throws IOException {
        Trees.send(kits.get(caller, id).files(), "kit", response);
    }
}
