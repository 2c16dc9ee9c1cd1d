package dev.fixproof.api.person;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Specimen;
import java.util.Map;

public class PersonSpecimen implements Specimen {
    @Override
    public String segment() {
        return "people";
    }

    @Override
    public String create(Client admin, String findingPath) {
        return admin.post("/people", Map.of("email", "walked@example.com", "role", "viewer"))
                .expect(201)
                .text("person/id");
    }
}
