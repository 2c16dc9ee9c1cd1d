package dev.fixproof.api.token;

import dev.fixproof.api.access.RouteGuard;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** The API knows callers by bearer token alone: with no cookie, there is no request to forge. {@link RouteGuard} authorises. */
@Configuration(proxyBeanMethods = false)
class BearerSecurity {

    @Bean
    @Order(1)
    SecurityFilterChain api(
            HttpSecurity http,
            Tokens tokens,
            BearerFilter.Settings settings,
            @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems) {
        return http.securityMatcher("/api/**", "/actuator/**")
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .addFilterBefore(new BearerFilter(tokens, settings, problems), AnonymousAuthenticationFilter.class)
                .authorizeHttpRequests(routes -> routes.requestMatchers("/api/**", "/actuator/health/**")
                        .permitAll()
                        .anyRequest()
                        .hasAuthority(BearerFilter.READ_METRICS))
                .exceptionHandling(refusals -> refusals.authenticationEntryPoint((request, response, e) ->
                                problems.resolveException(request, response, null, RouteGuard.unauthenticated()))
                        .accessDeniedHandler((request, response, e) -> problems.resolveException(
                                request,
                                response,
                                null,
                                new Problem(ProblemType.FORBIDDEN, "Metrics are the operator's."))))
                .build();
    }
}
