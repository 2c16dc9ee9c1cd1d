package dev.fixproof.api.index;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Specimen;
import java.util.Map;

public class EditionSpecimen implements Specimen {
    @Override
    public String segment() {
        return "editions";
    }

    @Override
    public String create(Client admin, String findingPath) {
        return admin.post("/index/editions", Map.of("title", "Command injection"))
                .id();
    }
}
