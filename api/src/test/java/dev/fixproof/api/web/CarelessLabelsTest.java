package dev.fixproof.api.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.TestService;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CarelessLabelsTest {
    private final Client admin = TestService.newTenant();

    @Test
    void readsJsonUnderAClientsDefaultLabelBesideAQuery() {
        String finding = Greeter.finding(admin);
        for (String label : List.of("application/x-www-form-urlencoded", "text/plain;charset=UTF-8")) {
            String id = admin.with("Content-Type", label)
                    .post(finding + "/patches?wait=60", Map.of("patch", "a+b & 100% = \u00e9"))
                    .expect(200)
                    .id();

            assertThat(admin.get("/verifications/" + id + "/patch").body()).isEqualTo("a+b & 100% = \u00e9");
        }
    }

    @Test
    void readsJsonWithNoLabel() throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(admin.url() + "/api/v1/projects/shop/findings"))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + admin.token())
                .POST(HttpRequest.BodyPublishers.ofString("{\"title\": \"Unlabelled\"}"))
                .build();

        HttpResponse<String> answer = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());

        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(201);
    }
}
