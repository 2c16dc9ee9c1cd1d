package dev.fixproof.api.testing;

import dev.fixproof.api.access.Allowed;
import dev.fixproof.api.access.Permission;
import dev.fixproof.core.json.Json;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** One method and path that the service maps. */
public record Route(String method, String pattern, HandlerMethod handler) {
    private static final Pattern VARIABLE = Pattern.compile("([^/]*)/\\{([^}:]*)[^}]*}");

    public static List<Route> all() {
        List<Route> routes = new ArrayList<>();
        TestService.context()
                .getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods()
                .forEach((mapping, handler) -> {
                    if (handler.getBeanType().getName().startsWith("dev.fixproof.")) {
                        Set<RequestMethod> methods =
                                mapping.getMethodsCondition().getMethods();
                        for (RequestMethod method : methods.isEmpty() ? Set.of(RequestMethod.GET) : methods) {
                            mapping.getPatternValues()
                                    .forEach(pattern -> routes.add(new Route(method.name(), pattern, handler)));
                        }
                    }
                });
        routes.sort(Comparator.comparing(Route::toString));
        return routes;
    }

    public Optional<Permission> permission() {
        return Optional.ofNullable(handler.getMethodAnnotation(Allowed.class)).map(Allowed::value);
    }

    public boolean isPage() {
        return !pattern.startsWith("/api/");
    }

    public boolean reads() {
        return method.equals("GET");
    }

    /** The name of each path variable, by the segment before it. */
    public Map<String, String> variables() {
        return VARIABLE.matcher(pattern)
                .results()
                .collect(Collectors.toMap(match -> match.group(1), match -> match.group(2)));
    }

    /** The path for a {@link Client}, with each variable filled in from the segment before it. */
    public String path(Function<String, String> valueAfter) {
        return "/"
                + VARIABLE.matcher(pattern)
                        .replaceAll(match -> match.group(1) + "/" + valueAfter.apply(match.group(1)));
    }

    /** A valid body, from the examples that the OpenAPI document shows; null if the route reads no JSON. */
    public Object exampleBody() {
        return Arrays.stream(handler.getMethodParameters())
                .filter(parameter -> parameter.hasParameterAnnotation(RequestBody.class))
                .map(parameter -> example(parameter.getParameterType()))
                .findFirst()
                .orElse(null);
    }

    private static Map<String, Object> example(Class<?> type) {
        Map<String, Object> fields = new HashMap<>();
        for (RecordComponent field : type.isRecord() ? type.getRecordComponents() : new RecordComponent[0]) {
            Schema schema = field.getAccessor().getAnnotation(Schema.class);
            if (schema != null && !schema.example().isEmpty()) {
                boolean json =
                        field.getType() != String.class && schema.example().matches("(?s)[\\[{].*");
                fields.put(field.getName(), json ? Json.mapper().readTree(schema.example()) : schema.example());
            }
        }
        return fields;
    }

    @Override
    public String toString() {
        return method + " " + pattern;
    }
}
