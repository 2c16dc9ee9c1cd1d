package dev.fixproof.api.finding;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.idempotency.Once;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Findings")
class FindingController {
    private final Findings findings;

    FindingController(Findings findings) {
        this.findings = findings;
    }

    @PostMapping("/projects/{name}/findings")
    @ResponseStatus(HttpStatus.CREATED)
    @Allowed(Permission.POST_FINDINGS)
    @Operation(summary = "Open one finding")
    Finding open(Caller caller, Once once, @PathVariable String name, @RequestBody NewFinding finding) {
        return once.run(caller, finding, Finding.class, () -> findings.open(caller, name, finding));
    }

    @GetMapping("/findings")
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "List, filter and search findings")
    Page<Finding> list(Caller caller, @ParameterObject FindingQuery query, @ParameterObject Paging paging) {
        return findings.list(caller, query, paging);
    }

    @GetMapping("/findings/{id}")
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "Show a finding")
    Finding get(Caller caller, @PathVariable UUID id) {
        return findings.get(caller, id);
    }
}
