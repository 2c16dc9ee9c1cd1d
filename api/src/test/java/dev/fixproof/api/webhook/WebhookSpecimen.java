package dev.fixproof.api.webhook;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Specimen;
import java.util.Map;

public class WebhookSpecimen implements Specimen {
    @Override
    public String segment() {
        return "webhooks";
    }

    @Override
    public String create(Client admin, String findingPath) {
        return admin.post("/webhooks", Map.of("vendor", "github", "project", "shop"))
                .id();
    }

    @Override
    public boolean belongsToProject() {
        return false;
    }
}
