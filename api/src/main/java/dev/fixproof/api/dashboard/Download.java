package dev.fixproof.api.dashboard;

import dev.fixproof.core.json.Json;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** A file for the browser to save, and never to render. */
final class Download {
    private Download() {}

    static ResponseEntity<byte[]> of(String name, byte[] content) {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=" + name)
                .body(content);
    }

    static ResponseEntity<byte[]> json(String name, Object value) {
        return of(name, Json.mapper().writerWithDefaultPrettyPrinter().writeValueAsBytes(value));
    }
}
