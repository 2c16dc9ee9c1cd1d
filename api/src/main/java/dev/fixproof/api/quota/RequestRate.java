package dev.fixproof.api.quota;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.access.RouteGuard;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Caps each tenant's requests a minute. Only authenticated ones count, so a stranger can't use up a tenant's. */
@Component
public class RequestRate implements WebMvcConfigurer, HandlerInterceptor {
    private record Allowance(UUID tenant, int perMinute) {}

    private final Cache<Allowance, Bucket> buckets =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(2)).build();
    private final Quotas quotas;

    RequestRate(Quotas quotas) {
        this.quotas = quotas;
    }

    /** Counts one request. An {@link Open} route calls this itself, once it knows who is calling. */
    public void count(UUID tenant) {
        int perMinute = quotas.of(tenant).requestsPerMinute();
        ConsumptionProbe probe = buckets.get(new Allowance(tenant, perMinute), allowance -> Bucket.builder()
                        .addLimit(limit -> limit.capacity(perMinute).refillGreedy(perMinute, Duration.ofMinutes(1)))
                        .build())
                .tryConsumeAndReturnRemaining(1);
        if (!probe.isConsumed()) {
            throw new Problem(
                    ProblemType.RATE_LIMITED,
                    "The tenant may make %d requests a minute. The operator can raise 'requestsPerMinute'."
                            .formatted(perMinute),
                    Duration.ofNanos(probe.getNanosToWaitForRefill()).plusSeconds(1));
        }
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getDispatcherType() == DispatcherType.REQUEST && handler instanceof HandlerMethod) {
            RouteGuard.caller()
                    .filter(caller -> caller.role() != Role.OPERATOR)
                    .ifPresent(caller -> count(caller.tenant()));
        }
        return true;
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }
}
