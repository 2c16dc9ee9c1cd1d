package dev.fixproof.api.report;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.idempotency.Once;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.core.report.Reports;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.util.unit.DataSize;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartRequest;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Findings")
class ReportController {
    private static final DataSize LIMIT = DataSize.ofBytes(Reports.MAX_BYTES);

    private final Imports imports;

    ReportController(Imports imports) {
        this.imports = imports;
    }

    @PostMapping("/projects/{name}/reports")
    @Allowed(Permission.POST_FINDINGS)
    @Operation(
            summary = "Import a scanner's report, plain or gzipped, in any format that Fixproof reads",
            requestBody =
                    @RequestBody(
                            content =
                                    @Content(
                                            mediaType = "application/octet-stream",
                                            schema = @Schema(type = "string", format = "binary"))))
    ImportResult importReport(
            // First, because reading a query parameter would swallow a body that curl has labelled as a form.
            InputStream upload,
            Caller caller,
            Once once,
            @PathVariable String name,
            @ParameterObject ImportOptions options,
            HttpServletRequest request)
            throws IOException {
        if (request.getContentLengthLong() > LIMIT.toBytes()) {
            throw Input.tooLarge("A report", LIMIT);
        }
        if (request instanceof MultipartRequest) {
            throw new Problem(
                    ProblemType.UNSUPPORTED_MEDIA_TYPE,
                    "Send the report as the body itself, as curl's --data-binary @FILE does.");
        }
        InputStream body = Input.limited("A report", upload, LIMIT);
        if (once.key().isEmpty()) {
            return imports.importReport(caller, name, options, body);
        }
        MessageDigest digest = DigestUtils.getSha256Digest();
        return imports.importReport(
                caller,
                name,
                options,
                new DigestInputStream(body, digest),
                store -> once.run(caller, List.of(options, digest.digest()), ImportResult.class, store));
    }
}
