package dev.fixproof.api.page;

import dev.fixproof.api.access.RouteGuard;
import dev.fixproof.api.person.PublicAddress;
import dev.fixproof.api.person.Sessions;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import jakarta.servlet.MultipartConfigElement;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.util.unit.DataSize;
import org.springframework.web.multipart.MultipartResolver;
import org.springframework.web.multipart.support.StandardServletMultipartResolver;

/** Everything outside the API knows callers by their session's cookie alone. {@link RouteGuard} authorises. */
@Configuration(proxyBeanMethods = false)
class PageSecurity {
    static final DataSize LARGEST_UPLOAD = DataSize.ofMegabytes(512);

    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                    + "form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    @Bean
    @Order(2)
    SecurityFilterChain pages(HttpSecurity http, Sessions sessions, PublicAddress address) {
        return http.sessionManagement(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .addFilterBefore(new SessionFilter(sessions, address), CsrfFilter.class)
                .csrf(csrf -> csrf.csrfTokenRepository(new FormTokens()))
                .headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(POLICY))
                        .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN)))
                .exceptionHandling(refusals -> refusals.accessDeniedHandler((request, response, e) -> ErrorPages.show(
                        new Problem(
                                ProblemType.FORBIDDEN,
                                "This form has expired, or came from another site. Reload the page, and send it again."),
                        request,
                        response)))
                .build();
    }

    @Bean
    MultipartConfigElement uploadLimits() {
        return new MultipartConfigElement("", LARGEST_UPLOAD.toBytes(), LARGEST_UPLOAD.toBytes(), 0);
    }

    /** Lazy, so that nothing is spooled for a route that takes no files, or before its guard has spoken. */
    @Bean
    MultipartResolver multipartResolver() {
        StandardServletMultipartResolver resolver = new StandardServletMultipartResolver();
        resolver.setResolveLazily(true);
        return resolver;
    }
}
