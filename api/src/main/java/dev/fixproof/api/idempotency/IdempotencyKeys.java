package dev.fixproof.api.idempotency;

import static java.util.Objects.requireNonNull;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.job.Chore;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.core.json.Json;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Remembers for a day what each key gave. */
@Component
class IdempotencyKeys implements WebMvcConfigurer, HandlerMethodArgumentResolver, Chore {
    private static final String HEADER = "Idempotency-Key";
    private static final RowMapper<Earlier> ROWS = Rows.of(Earlier.class);

    record Earlier(String requestDigest, String result) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;

    IdempotencyKeys(Tenancy tenancy, JdbcClient jdbc) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
    }

    <T> T once(Caller caller, String key, String requestDigest, Class<T> resultType, Supplier<T> work) {
        return tenancy.get(caller.tenant(), () -> {
            tenancy.lock(HEADER + caller.id() + key);
            Optional<Earlier> earlier = Sql.of(
                            "select * from idempotency_keys where caller_id = ? and key = ?", caller.id(), key)
                    .on(jdbc)
                    .query(ROWS)
                    .optional();
            if (earlier.isPresent()) {
                if (!earlier.get().requestDigest().equals(requestDigest)) {
                    throw new Problem(
                            ProblemType.IDEMPOTENCY_KEY_REUSED,
                            "This Idempotency-Key was used for a different request. Send a new one.");
                }
                return Json.mapper().readValue(earlier.get().result(), resultType);
            }
            T result = work.get();
            Sql.of(
                            "insert into idempotency_keys (caller_id, key, request_digest, result) values (?, ?, ?, ?)",
                            caller.id(),
                            key,
                            requestDigest,
                            Json.mapper().writeValueAsString(result))
                    .on(jdbc)
                    .update();
            return result;
        });
    }

    @Override
    public void tidy(UUID tenant) {
        tenancy.run(tenant, () -> jdbc.sql("delete from idempotency_keys where created_at < now() - interval '1 day'")
                .update());
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Once.class;
    }

    @Override
    public Once resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer model,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        String route = requireNonNull(request.getNativeRequest(HttpServletRequest.class))
                .getRequestURI();
        return new Once(this, Input.optionalText(HEADER, request.getHeader(HEADER), 255), route);
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }
}
