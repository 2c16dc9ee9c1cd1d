package dev.fixproof.api.page;

import dev.fixproof.api.access.Permission;
import dev.fixproof.api.access.RouteGuard;
import dev.fixproof.api.person.PublicAddress;
import dev.fixproof.api.person.Sessions;
import dev.fixproof.api.person.Sessions.Session;
import dev.fixproof.api.person.Ticket;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.util.StringUtils;
import org.springframework.web.filter.OncePerRequestFilter;

/** Turns a session's cookie into the request's principal: the same kind of caller as a token gives. */
final class SessionFilter extends OncePerRequestFilter {
    static final Cookie SESSION = new Cookie("fixproof_session", Sessions.LIFE);

    private final Sessions sessions;
    private final PublicAddress address;

    SessionFilter(Sessions sessions, PublicAddress address) {
        this.sessions = sessions;
        this.address = address;
    }

    static Optional<Ticket> ticket(HttpServletRequest request) {
        return SESSION.read(request).flatMap(Ticket::parse);
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return request.getRequestURI().startsWith("/assets/") && request.getContentType() == null;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        request.setAttribute(Cookie.BEHIND_HTTPS, address.isHttps());
        try {
            ticket(request).flatMap(sessions::find).ifPresent(session -> {
                request.setAttribute(Session.class.getName(), session);
                SecurityContextHolder.setContext(new SecurityContextImpl(
                        UsernamePasswordAuthenticationToken.authenticated(session.caller(), null, List.of())));
            });
            admitUpload(request);
        } catch (RuntimeException e) {
            ErrorPages.show(e, request, response);
            return;
        }
        try {
            chain.doFilter(request, response);
        } catch (InvalidParameterException e) {
            ErrorPages.show(e, request, response);
        }
    }

    /** Looking for the CSRF token spools a form's files to disk, so strangers are turned away before that. */
    private static void admitUpload(HttpServletRequest request) {
        if (!StringUtils.startsWithIgnoreCase(request.getContentType(), "multipart/")) {
            return;
        }
        RouteGuard.caller().orElseThrow(RouteGuard::unauthenticated).require(Permission.FIX);
        if (!request.getMethod().equals("POST")) {
            throw new Problem(ProblemType.METHOD_NOT_ALLOWED, "An upload is a POST.");
        }
        if (request.getContentLengthLong() > PageSecurity.LARGEST_UPLOAD.toBytes()) {
            throw Input.tooLarge("An upload", PageSecurity.LARGEST_UPLOAD);
        }
    }
}
