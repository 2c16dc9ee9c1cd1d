package dev.fixproof.api.page;

import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemResponses;
import dev.fixproof.api.problem.ProblemType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.webmvc.autoconfigure.error.ErrorViewResolver;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.resource.NoResourceFoundException;

/** Tells a person what the API would tell a client: as a page or, for a form, beside what they typed. */
@Component
class ErrorPages implements HandlerExceptionResolver, Ordered {

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception failure) {
        if (request.getRequestURI().matches("/(api|actuator)(/.*)?") || response.isCommitted()) {
            return null;
        }
        try {
            show(failure, request, response);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ModelAndView();
    }

    /** For what the container refuses, or what fails after the controller has answered. */
    @Bean
    static ErrorViewResolver containerErrors() {
        return (request, status, model) -> new ModelAndView(view(
                request,
                status,
                status.is5xxServerError()
                        ? "Fixproof failed. The cause is in the service's log."
                        : "The request could not be read."));
    }

    static void show(Exception failure, HttpServletRequest request, HttpServletResponse response) throws IOException {
        Problem problem = problemOf(failure);
        if (problem.type() == ProblemType.UNAUTHENTICATED) {
            Redirect.to(signInAndReturn(request)).render(null, request, response);
            return;
        }
        Duration retryAfter = problem.retryAfter();
        if (retryAfter != null) {
            response.setHeader(HttpHeaders.RETRY_AFTER, Long.toString(Math.max(1, retryAfter.toSeconds())));
        }
        response.setStatus(problem.type().status().value());
        view(request, problem.type().status(), problem.getMessage()).render(null, request, response);
    }

    private static Problem problemOf(Exception failure) {
        if (failure instanceof NoResourceFoundException) {
            return new Problem(ProblemType.NOT_FOUND, "No page has this address.");
        }
        if (failure instanceof InvalidParameterException unreadable) {
            return unreadable.getErrorCode() == HttpStatus.CONTENT_TOO_LARGE.value()
                    ? new Problem(ProblemType.TOO_LARGE, "A form's text may be at most 2 MB. Send more as a file.")
                    : Problem.invalid("The address or the form is not encoded as a browser would encode it.");
        }
        return ProblemResponses.problemOf(failure);
    }

    private static Html view(HttpServletRequest request, HttpStatus status, String detail) {
        return (Html.isAskedByHtmx(request) ? Html.fragment("part/refusal") : Html.page("error"))
                .with("status", status)
                .with("detail", detail);
    }

    private static String signInAndReturn(HttpServletRequest request) {
        String wanted =
                request.getRequestURI() + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
        boolean isPage = request.getMethod().equals("GET") && !Html.isAskedByHtmx(request);
        return isPage && !wanted.equals("/") ? "/sign-in?next=" + Show.inUrl(wanted) : "/sign-in";
    }
}
