package dev.fixproof.api.database;

import dev.fixproof.core.json.Json;
import dev.fixproof.core.json.Words;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PGobject;
import org.springframework.core.convert.converter.Converter;
import org.springframework.core.convert.converter.ConverterFactory;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.RowMapper;

/** Reads rows into records: snake_case columns, kebab-case enums, arrays as lists, and JSON as the component's type. */
public final class Rows<T> extends DataClassRowMapper<T> {
    private Rows(Class<T> type) {
        super(type);
        DefaultConversionService conversions = new DefaultConversionService();
        conversions.addConverterFactory(enumWords());
        setConversionService(conversions);
    }

    /** Keep the mapper in a constant: making one inspects the class. */
    public static <T> RowMapper<T> of(Class<T> type) {
        return new Rows<>(type);
    }

    /** Reads an enum's public spelling. */
    public static ConverterFactory<String, Enum<?>> enumWords() {
        return new ConverterFactory<>() {
            @Override
            @SuppressWarnings("NullAway") // It does not see that this converter's result is declared nullable.
            public <E extends Enum<?>> Converter<String, @Nullable E> getConverter(Class<E> type) {
                return word -> word.isBlank()
                        ? null
                        : Arrays.stream(type.getEnumConstants())
                                .filter(value -> Words.of(value).equalsIgnoreCase(word.strip()))
                                .findFirst()
                                .orElseThrow(() -> new IllegalArgumentException("Not a " + type.getSimpleName()));
            }
        };
    }

    /** Spring tries this spelling first, and pays for an exception on every column that it misses. */
    @Override
    protected String lowerCaseName(@Nullable String name) {
        return underscoreName(name);
    }

    @Override
    protected @Nullable Object getColumnValue(ResultSet row, int index, Class<?> type) throws SQLException {
        Object value = row.getObject(index);
        if (value instanceof Timestamp time) {
            return time.toInstant();
        }
        if (value instanceof Array array) {
            return array.getArray();
        }
        return value instanceof PGobject json ? Json.mapper().readValue(json.getValue(), type) : value;
    }
}
