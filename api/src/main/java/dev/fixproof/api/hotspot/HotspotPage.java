package dev.fixproof.api.hotspot;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.page.Html;
import dev.fixproof.api.project.Project;
import dev.fixproof.api.project.Projects;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.View;

@Controller
class HotspotPage {
    private final Hotspots hotspots;
    private final Projects projects;

    HotspotPage(Hotspots hotspots, Projects projects) {
        this.hotspots = hotspots;
        this.projects = projects;
    }

    @GetMapping("/hotspots")
    @Allowed(Permission.READ_FINDINGS)
    View show(Caller caller, @RequestParam(defaultValue = "") String project, Paging paging) {
        Page<Project> all = projects.list(caller, Paging.LARGEST);
        String chosen =
                project.isBlank() && !all.items().isEmpty() ? all.items().get(0).name() : project.strip();
        return Html.page("hotspot/show")
                .with("projects", all)
                .with("project", chosen)
                .with("ranking", chosen.isEmpty() ? null : hotspots.of(caller, chosen, paging));
    }
}
