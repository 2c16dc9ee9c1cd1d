package dev.fixproof.api.project;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/projects")
@Tag(name = "Findings")
class ProjectController {
    private final Projects projects;

    ProjectController(Projects projects) {
        this.projects = projects;
    }

    @GetMapping
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "List projects by name")
    Page<Project> list(Caller caller, @ParameterObject Paging paging) {
        return projects.list(caller, paging);
    }

    @GetMapping("/{name}")
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "Show a project")
    Project get(Caller caller, @PathVariable String name) {
        return projects.get(caller, name);
    }
}
