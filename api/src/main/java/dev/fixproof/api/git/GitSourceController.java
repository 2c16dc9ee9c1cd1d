package dev.fixproof.api.git;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.git.GitSources.GitSource;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/projects/{name}/repository")
@Tag(name = "Sources and kits")
class GitSourceController {
    private final GitSources sources;

    GitSourceController(GitSources sources) {
        this.sources = sources;
    }

    @PutMapping
    @Allowed(Permission.ENGINEER)
    @Operation(summary = "Take a project's default source from a git repository, and fetch it")
    GitSource connect(Caller caller, @PathVariable String name, @RequestBody GitSources.Remote remote)
            throws IOException {
        return sources.connect(caller, name, remote);
    }

    @PostMapping("/fetch")
    @Allowed(Permission.ENGINEER)
    @Operation(summary = "Fetch the repository's ref again")
    GitSource refresh(Caller caller, @PathVariable String name) throws IOException {
        return sources.refresh(caller, name);
    }

    @GetMapping
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "Show the repository, and the commit that was last fetched")
    GitSource get(Caller caller, @PathVariable String name) {
        return sources.get(caller, name);
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Allowed(Permission.ENGINEER)
    @Operation(summary = "Forget the repository and its credentials")
    void disconnect(Caller caller, @PathVariable String name) {
        sources.disconnect(caller, name);
    }
}
