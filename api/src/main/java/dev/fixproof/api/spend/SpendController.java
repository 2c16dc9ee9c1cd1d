package dev.fixproof.api.spend;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Spend")
class SpendController {
    record Totals(
            Spend.Total total,
            List<Spend.Total> items,
            @Nullable String next) {}

    private final Spend spend;

    SpendController(Spend spend) {
        this.spend = spend;
    }

    @GetMapping("/api/v1/usage")
    @Allowed(Permission.READ_RESULTS)
    @Operation(summary = "Total tokens, cost and time by finding, project, fixer, model or period")
    Totals totals(Caller caller, @ParameterObject SpendQuery query, @ParameterObject Paging paging) {
        Page<Spend.Total> groups = spend.groups(caller, query, paging);
        return new Totals(spend.total(caller, query), groups.items(), groups.next());
    }
}
