package dev.fixproof.api.web;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.idempotency.Once;
import dev.fixproof.core.json.Words;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.GlobalOpenApiCustomizer;
import org.springdoc.core.customizers.GlobalOperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;

/** Completes the OpenAPI document with what the routes declare: their roles, their keys and their problems. */
@Component
class ApiDescription implements GlobalOperationCustomizer, GlobalOpenApiCustomizer {
    private static final String TOKEN = "token";

    ApiDescription() {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(Caller.class, Once.class);
    }

    @Override
    public Operation customize(Operation operation, HandlerMethod route) {
        operation.setOperationId(route.getMethod().getName()
                + route.getBeanType().getSimpleName().replace("Controller", ""));
        Allowed allowed = route.getMethodAnnotation(Allowed.class);
        if (allowed != null) {
            operation.addSecurityItem(new SecurityRequirement().addList(TOKEN));
            operation.setDescription(
                    allowed.value().roles().stream().map(Words::of).collect(Collectors.joining(", ", "Roles: ", ".")));
        }
        if (List.of(route.getMethod().getParameterTypes()).contains(Once.class)) {
            operation.addParametersItem(new HeaderParameter()
                    .name("Idempotency-Key")
                    .description("A repeat with the same key, within a day, does nothing twice")
                    .schema(new StringSchema()));
        }
        Map<String, Object> example = new TreeMap<>(Map.of(
                "type",
                "urn:fixproof:problem:invalid-input",
                "title",
                "Bad Request",
                "status",
                400,
                "detail",
                "'title' is required."));
        operation
                .getResponses()
                .addApiResponse(
                        "default",
                        new ApiResponse()
                                .description("An RFC 9457 problem")
                                .content(new Content()
                                        .addMediaType(
                                                "application/problem+json",
                                                new MediaType()
                                                        .schema(new ObjectSchema())
                                                        .example(example))));
        return operation;
    }

    @Override
    public void customise(OpenAPI api) {
        api.info(new Info().title("Fixproof").version("1").description("Findings and patches in, verdicts out."));
        Components components = api.getComponents();
        components.addSecuritySchemes(
                TOKEN, new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer"));
        components.getSchemas().values().forEach(ApiDescription::respellEnums);
        api.getPaths().values().stream()
                .flatMap(path -> path.readOperations().stream())
                .flatMap(operation ->
                        Stream.ofNullable(operation.getParameters()).flatMap(List::stream))
                .forEach(parameter -> respellEnums(parameter.getSchema()));
    }

    /** The generator has a Jackson of its own, which knows nothing of our spelling. */
    private static <T> void respellEnums(@Nullable Schema<T> schema) {
        if (schema == null) {
            return;
        }
        if (schema.getEnum() != null) {
            schema.setEnum(
                    schema.getEnum().stream().map(ApiDescription::respell).toList());
        }
        respellEnums(schema.getItems());
        if (schema.getProperties() != null) {
            schema.getProperties().values().forEach(ApiDescription::respellEnums);
        }
    }

    @SuppressWarnings("unchecked") // Only a string is replaced, and by a string.
    private static <T> T respell(T value) {
        return value instanceof String name ? (T) name.toLowerCase(Locale.ROOT).replace('_', '-') : value;
    }
}
