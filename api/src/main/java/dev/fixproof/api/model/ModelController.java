package dev.fixproof.api.model;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/model")
@Tag(name = "Autofix")
class ModelController {
    private final Models models;

    ModelController(Models models) {
        this.models = models;
    }

    @GetMapping
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "Show the model in use, its budget and this month's use")
    Models.Setup get(Caller caller) {
        return models.get(caller);
    }

    @PutMapping
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Use an OpenAI-compatible endpoint of the tenant's own")
    Models.Setup set(Caller caller, @RequestBody Models.NewEndpoint endpoint) {
        return models.set(caller, endpoint);
    }

    @DeleteMapping
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Go back to the operator's model, if there is one")
    Models.Setup remove(Caller caller) {
        return models.remove(caller);
    }

    @PutMapping("/budget")
    @Allowed(Permission.ADMINISTER)
    @Operation(summary = "Set the budgets for a finding and for a month")
    Models.Setup setBudget(Caller caller, @RequestBody Budget budget) {
        return models.setBudget(caller, budget);
    }
}
