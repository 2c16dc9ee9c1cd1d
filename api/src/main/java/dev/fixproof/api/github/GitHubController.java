package dev.fixproof.api.github;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.problem.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Pull requests")
class GitHubController {
    private final Connections connections;
    private final PullRequests pullRequests;

    GitHubController(Connections connections, PullRequests pullRequests) {
        this.connections = connections;
        this.pullRequests = pullRequests;
    }

    @PutMapping("/projects/{name}/github")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Connect a project to a repository, with a token or as an app")
    Connection connect(Caller caller, @PathVariable String name, @RequestBody Connections.NewConnection connection) {
        return connections.connect(caller, name, connection);
    }

    @GetMapping("/projects/{name}/github")
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "Show a project's repository")
    Connection connection(Caller caller, @PathVariable String name) {
        return connections
                .get(caller, name)
                .orElseThrow(() -> Problem.notFound("GitHub connection of the project", name));
    }

    @DeleteMapping("/projects/{name}/github")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Disconnect a project, and forget its credential")
    void disconnect(Caller caller, @PathVariable String name) {
        connections.disconnect(caller, name);
    }

    @GetMapping("/pull-requests")
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "List pull requests, newest first")
    Page<PullRequest> list(
            Caller caller,
            @RequestParam(required = false) @Nullable String project,
            @RequestParam(required = false) PullRequest.@Nullable Status status,
            @ParameterObject Paging paging) {
        return pullRequests.list(caller, project, status, paging);
    }

    @GetMapping("/findings/{id}/pull-request")
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "Show a finding's pull request")
    PullRequest get(Caller caller, @PathVariable UUID id) {
        return pullRequests.of(caller, id).orElseThrow(() -> Problem.notFound("pull request for the finding", id));
    }

    @PostMapping("/findings/{id}/pull-request")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Allowed(Permission.ENGINEER)
    @Operation(summary = "Publish a finding's newest verified patch, or try again")
    PullRequest publish(Caller caller, @PathVariable UUID id) {
        return pullRequests.publish(caller, id);
    }
}
