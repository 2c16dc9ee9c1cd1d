package dev.fixproof.api.web;

import dev.fixproof.api.database.Rows;
import dev.fixproof.api.job.ProcessSettings;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.core.json.Json;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.format.FormatterRegistry;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.databind.MapperFeature;

/** How the API spells JSON and query values, and that a worker serves none of it. */
@Configuration(proxyBeanMethods = false)
class WebConventions implements WebMvcConfigurer, HandlerInterceptor {
    private final ProcessSettings process;

    WebConventions(ProcessSettings process) {
        this.process = process;
    }

    @Bean
    static JsonMapperBuilderCustomizer fixproofSpelling() {
        return builder -> Json.configure(builder).enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS);
    }

    @Override
    public void addFormatters(FormatterRegistry registry) {
        registry.addConverterFactory(Rows.enumWords());
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        if (!process.serves()) {
            registry.addInterceptor(this).order(-1);
        }
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        throw new Problem(
                ProblemType.NOT_FOUND, "This process is a worker. Ask one whose FIXPROOF_ROLE is web or both.");
    }
}
