package dev.fixproof.core.json;

import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.json.JsonMapper;

/** How Fixproof spells JSON everywhere: camelCase fields in declaration order, kebab-case enum values. */
public final class Json {
    private Json() {}

    public static JsonMapper mapper() {
        return Shared.MAPPER;
    }

    public static JsonMapper.Builder configure(JsonMapper.Builder builder) {
        return builder.enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
                .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES);
    }

    private static final class Shared {
        static final JsonMapper MAPPER = configure(JsonMapper.builder()).build();
    }
}
