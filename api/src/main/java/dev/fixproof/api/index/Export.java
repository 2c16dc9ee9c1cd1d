package dev.fixproof.api.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixproof.api.page.Assets;
import dev.fixproof.api.page.Html;
import dev.fixproof.core.json.Words;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;

/** The files that an edition can be saved as. Each is made from the {@link Edition} alone. */
enum Export {
    HTML,
    CSV;

    ResponseEntity<byte[]> of(Edition edition) {
        String content =
                switch (this) {
                    case HTML ->
                        Html.page("index/export")
                                .with("edition", edition)
                                .with("css", Assets.text("dashboard.css"))
                                .text();
                    case CSV -> EditionCsv.of(edition);
                };
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_TYPE, "text/%s;charset=UTF-8".formatted(Words.of(this)))
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        "attachment; filename=fixer-index-%s.%s"
                                .formatted(edition.cover().id(), Words.of(this)))
                .body(content.getBytes(UTF_8));
    }
}
