package dev.fixproof.api.access;

import static java.util.Objects.requireNonNull;

import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Holds each route to what it declares, before its body is read, and hands handlers their {@link Caller}. */
@Component
public class RouteGuard implements WebMvcConfigurer, HandlerInterceptor, HandlerMethodArgumentResolver {

    /** The principal of the request, whichever filter authenticated it. */
    public static Optional<Caller> caller() {
        Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
        return authentication != null && authentication.getPrincipal() instanceof Caller caller
                ? Optional.of(caller)
                : Optional.empty();
    }

    public static Problem unauthenticated() {
        return new Problem(
                ProblemType.UNAUTHENTICATED,
                "Send a token that is neither expired nor revoked, as 'Authorization: Bearer TOKEN'.");
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getDispatcherType() != DispatcherType.ASYNC
                && handler instanceof HandlerMethod route
                && route.getBeanType().getName().startsWith("dev.fixproof.")
                && !route.hasMethodAnnotation(Open.class)) {
            Allowed allowed =
                    requireNonNull(route.getMethodAnnotation(Allowed.class), "The route declares no permission.");
            caller().orElseThrow(RouteGuard::unauthenticated).require(allowed.value());
        }
        return true;
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Caller.class;
    }

    @Override
    public Caller resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer model,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        return caller().orElseThrow(RouteGuard::unauthenticated);
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }
}
