package dev.fixproof.api.person;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Grant;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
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
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "People")
class PeopleController {
    record NewPerson(
            @Schema(example = "ada@example.com") String email,
            @Schema(example = "engineer") Role role,
            @Nullable List<String> projects)
            implements Grant {}

    private final People people;
    private final Sessions sessions;

    PeopleController(People people, Sessions sessions) {
        this.people = people;
        this.sessions = sessions;
    }

    @PostMapping("/sign-in-links")
    @ResponseStatus(HttpStatus.CREATED)
    @Allowed(Permission.IDENTIFY)
    @Operation(summary = "Make a one-time link that opens the dashboard as this token")
    Sessions.Link link(Caller caller) {
        return sessions.linkFor(caller);
    }

    @PostMapping("/people")
    @ResponseStatus(HttpStatus.CREATED)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Invite a person, by a link that is shown this once")
    People.Invitation invite(Caller caller, @RequestBody NewPerson person) {
        return people.invite(caller, person.email(), new People.Access(person.role(), person.projects()));
    }

    @GetMapping("/people")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "List people")
    Page<Person> list(Caller caller, @ParameterObject Paging paging) {
        return people.list(caller, paging);
    }

    @PostMapping("/people/{id}/invitation")
    @ResponseStatus(HttpStatus.CREATED)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Make a new link for a person, with which they replace their password")
    People.Invitation inviteAgain(Caller caller, @PathVariable UUID id) {
        return people.inviteAgain(caller, id);
    }

    @PutMapping("/people/{id}")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Set a person's role and projects")
    Person setAccess(Caller caller, @PathVariable UUID id, @RequestBody People.Access access) {
        return people.setAccess(caller, id, access);
    }

    @DeleteMapping("/people/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Remove a person, and end their sessions")
    void remove(Caller caller, @PathVariable UUID id) {
        people.remove(caller, id);
    }
}
