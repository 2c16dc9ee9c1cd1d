package dev.fixproof.api.hotspot;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Hotspots")
class HotspotController {
    private final Hotspots hotspots;

    HotspotController(Hotspots hotspots) {
        this.hotspots = hotspots;
    }

    @GetMapping("/api/v1/projects/{name}/hotspots")
    @Allowed(Permission.READ_FINDINGS)
    @Operation(summary = "Rank files by how likely their next finding is, and test that on the last quarter")
    Hotspots.Ranking rank(Caller caller, @PathVariable String name, @ParameterObject Paging paging) {
        return hotspots.of(caller, name, paging);
    }
}
