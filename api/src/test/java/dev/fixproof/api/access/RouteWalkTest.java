package dev.fixproof.api.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixproof.api.testing.Client;
import dev.fixproof.api.testing.Greeter;
import dev.fixproof.api.testing.PageSession;
import dev.fixproof.api.testing.Reply;
import dev.fixproof.api.testing.Route;
import dev.fixproof.api.testing.Specimen;
import dev.fixproof.api.testing.TestService;
import dev.fixproof.core.json.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.beans.BeanUtils;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AssignableTypeFilter;
import org.springframework.util.ClassUtils;

/** Calls every route that the service maps, as everyone who should be refused and everyone who should not. */
class RouteWalkTest {
    private static final Map<String, String> ids = new HashMap<>();
    private static final Set<String> tenantWide = new HashSet<>(Set.of("tokens", "tenants"));
    private static final Map<Role, Client> roles = new HashMap<>();
    private static final Map<Client, Client> sessions = new HashMap<>();
    private static List<Route> guarded;
    private static Client admin;

    private final SoftAssertions softly = new SoftAssertions();

    @BeforeAll
    static void fillATenant() {
        guarded = Route.all().stream()
                .filter(route -> route.permission().isPresent())
                .toList();
        admin = TestService.newTenant();
        Role.ofTenants().forEach(role -> roles.put(role, admin.newToken(Words.of(role))));
        roles.put(Role.OPERATOR, TestService.operator());

        String finding = Greeter.finding(admin);
        admin.put("/projects/shop/source", Greeter.SOURCE).expect(200);
        ids.put("projects", "shop");
        ids.put("findings", admin.get(finding).id());
        ids.put(
                "verifications",
                Greeter.prove(roles.get(Role.FIXER), finding, Greeter.UNAPPLIABLE)
                        .id());
        ids.put("tokens", admin.newToken("viewer").get("/me").id());
        ids.put("tenants", admin.caller().tenant().toString());
        for (Specimen specimen : implementationsOf(Specimen.class)) {
            ids.put(specimen.segment(), specimen.create(admin, finding));
            if (!specimen.belongsToProject()) {
                tenantWide.add(specimen.segment());
            }
        }
    }

    @AfterEach
    void reportEveryRouteThatFailed() {
        softly.assertAll();
    }

    @Test
    void everyRouteSaysWhoMayCallIt() {
        assertThat(guarded).hasSizeGreaterThan(30);
        for (Route route : Route.all()) {
            softly.assertThat(route.permission().isPresent() ^ route.handler().hasMethodAnnotation(Open.class))
                    .as("%s has one of @Allowed and @Open", route)
                    .isTrue();
        }
    }

    @Test
    void noTokenAndAWrongTokenAreRefused() {
        Client forged = admin.as(admin.token().substring(0, 37) + "A".repeat(43));
        for (Route route : guarded) {
            for (Client nobody : List.of(TestService.anonymous(), forged)) {
                softly.assertThat(nobody.send(route.method(), realPath(route), route.exampleBody())
                                .status())
                        .as("%s for nobody", route)
                        .isIn(route.isPage() ? List.of(302, 303, 401, 403) : List.of(401));
            }
        }
    }

    @Test
    void eachRoleGetsWhatItsPermissionsSay() {
        for (Route route : guarded) {
            roles.forEach((role, client) -> {
                if (route.isPage() && role == Role.OPERATOR) {
                    return;
                }
                if (!route.permission().orElseThrow().roles().contains(role)) {
                    softly.assertThat(call(client, route).status())
                            .as("%s for %s", route, role)
                            .isEqualTo(403);
                    return;
                }
                // A change is sent with an id that does not exist and a body that can't be read, so that it has no
                // effect.
                Reply reply = route.reads()
                        ? call(client, route)
                        : via(client, route)
                                .send(
                                        route.method(),
                                        route.path(segment -> UUID.randomUUID().toString()),
                                        "{");
                softly.assertThat(reply.status())
                        .as("%s for %s: %s", route, role, reply.body())
                        .isNotIn(401, 403)
                        .isLessThan(500);
            });
        }
    }

    @Test
    void aScannerOnlyPostsAndAViewerOnlyReads() {
        for (Route route : guarded) {
            Permission permission = route.permission().orElseThrow();
            if (permission != Permission.IDENTIFY && !route.isPage()) {
                softly.assertThat(permission.roles())
                        .as("%s", route)
                        .doesNotContain(route.reads() ? Role.SCANNER : Role.VIEWER);
            }
        }
    }

    @Test
    void anotherTenantFindsNothing() {
        Client stranger = TestService.newTenant();
        for (Route route : ofTenants()) {
            Set<String> named = new HashSet<>(route.variables().keySet());
            named.retainAll(ids.keySet());
            // Another tenant's "shop" is a project of its own.
            named.remove("projects");
            findsNothing(stranger, route, !named.isEmpty(), List.of(404));
        }
    }

    @Test
    void aTokenOfAnotherProjectFindsNothing() {
        Client neighbour = admin.newToken("admin", "elsewhere");
        for (Route route : ofTenants()) {
            boolean namesSomething = route.variables().keySet().stream()
                    .anyMatch(segment -> ids.containsKey(segment) && !tenantWide.contains(segment));
            boolean administers = route.permission().orElseThrow() == Permission.ADMINISTER;
            findsNothing(neighbour, route, namesSomething || administers, List.of(403, 404));
        }
    }

    private void findsNothing(Client outsider, Route route, boolean mustRefuse, List<Integer> refusals) {
        if (mustRefuse) {
            Reply reply = call(outsider, route);
            // The walk can't fill in a page's form, which may therefore be refused for that first.
            softly.assertThat(reply.status())
                    .as("%s for an outsider: %s", route, reply.body())
                    .isIn(route.isPage() && !route.reads() ? List.of(400, 403, 404, 415) : refusals);
        } else if (route.reads()) {
            softly.assertThat(call(outsider, route).body())
                    .as("%s for an outsider", route)
                    .doesNotContain(
                            ids.get("findings"),
                            ids.get("verifications"),
                            "Command injection",
                            Greeter.SOURCE.digest());
        }
    }

    private static List<Route> ofTenants() {
        return guarded.stream()
                .filter(route -> route.permission().orElseThrow() != Permission.OPERATE)
                .toList();
    }

    private static Reply call(Client client, Route route) {
        return via(client, route).send(route.method(), realPath(route), route.exampleBody());
    }

    private static Client via(Client token, Route route) {
        if (!route.isPage()) {
            return token;
        }
        return sessions.computeIfAbsent(token, key -> implementationsOf(PageSession.class).stream()
                .findFirst()
                .orElseThrow(() -> new AssertionError(route + " is a page, and no test class implements PageSession"))
                .signIn(token));
    }

    private static String realPath(Route route) {
        return route.path(segment -> {
            if (!ids.containsKey(segment) && route.variables().get(segment).matches("id|.*Id")) {
                throw new AssertionError(
                        "%s needs a test class that implements Specimen for '%s'".formatted(route, segment));
            }
            return ids.getOrDefault(segment, "any");
        });
    }

    private static <T> List<T> implementationsOf(Class<T> type) {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AssignableTypeFilter(type));
        return scanner.findCandidateComponents("dev.fixproof.api").stream()
                .map(found -> type.cast(
                        BeanUtils.instantiateClass(ClassUtils.resolveClassName(found.getBeanClassName(), null))))
                .toList();
    }
}
