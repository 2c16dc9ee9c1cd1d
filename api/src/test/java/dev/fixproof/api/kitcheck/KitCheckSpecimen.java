package dev.fixproof.api.kitcheck;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Specimen;
import java.util.Map;

public class KitCheckSpecimen implements Specimen {
    @Override
    public String segment() {
        return "kit-checks";
    }

    @Override
    public String create(Client admin, String findingPath) {
        return admin.post(findingPath + "/kit-checks?wait=120", Map.of())
                .expect(200)
                .text("id");
    }
}
