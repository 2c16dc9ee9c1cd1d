package dev.fixproof.api.autofix;

import static java.util.Objects.requireNonNullElse;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.idempotency.Once;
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
@Tag(name = "Autofix")
class AutofixController {
    private final Autofixes autofixes;
    private final SelfHealing healing;

    AutofixController(Autofixes autofixes, SelfHealing healing) {
        this.autofixes = autofixes;
        this.healing = healing;
    }

    @PostMapping("/findings/{id}/autofix")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Allowed(Permission.ENGINEER)
    @Operation(summary = "Have the model fix a finding, or join the loop that is at it")
    Autofix start(
            Caller caller,
            Once once,
            @PathVariable UUID id,
            @RequestBody(required = false) Autofixes.@Nullable Options body) {
        Autofixes.Options options = requireNonNullElse(body, Autofixes.Options.DEFAULT);
        return autofixes.get(caller, once.run(caller, options, UUID.class, () -> autofixes
                .start(caller, id, options)
                .id()));
    }

    @GetMapping("/findings/{id}/autofix")
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "Show a finding's latest loop")
    Autofix latest(Caller caller, @PathVariable UUID id) {
        return autofixes.latest(caller, id).orElseThrow(() -> Problem.notFound("autofix of the finding", id));
    }

    @GetMapping("/autofixes")
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "List loops, newest first")
    Page<Autofix> list(
            Caller caller,
            @RequestParam(required = false) @Nullable UUID finding,
            @RequestParam(required = false) @Nullable String project,
            @RequestParam(required = false) Autofix.@Nullable Status status,
            @ParameterObject Paging paging) {
        return autofixes.list(caller, finding, project, status, paging);
    }

    @GetMapping("/autofixes/{id}")
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "Show a loop")
    Autofix get(Caller caller, @PathVariable UUID id) {
        return autofixes.get(caller, id);
    }

    @PostMapping("/autofixes/{id}/cancel")
    @Allowed(Permission.ENGINEER)
    @Operation(summary = "Stop a loop")
    Autofix cancel(Caller caller, @PathVariable UUID id) {
        return autofixes.cancel(caller, id);
    }

    @GetMapping("/projects/{name}/self-healing")
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "Show a project's self-healing policy")
    SelfHealing.Policy policy(Caller caller, @PathVariable String name) {
        return healing.get(caller, name)
                .orElseThrow(() -> Problem.notFound("self-healing policy of the project", name));
    }

    @PutMapping("/projects/{name}/self-healing")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Let a project start loops by itself")
    SelfHealing.Policy setPolicy(Caller caller, @PathVariable String name, @RequestBody SelfHealing.Policy policy) {
        return healing.set(caller, name, policy);
    }

    @DeleteMapping("/projects/{name}/self-healing")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Turn self-healing off")
    void removePolicy(Caller caller, @PathVariable String name) {
        healing.remove(caller, name);
    }
}
