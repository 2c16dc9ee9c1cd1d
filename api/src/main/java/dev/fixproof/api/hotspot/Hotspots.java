package dev.fixproof.api.hotspot;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fixproof.api.access.Caller;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.project.Projects;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Where a project's next findings are likeliest. */
@Service
public class Hotspots {
    private static final int FILES_REMEMBERED = 200_000;

    /**
     * One page of the ranking.
     *
     * @param files how many were ranked
     */
    public record Ranking(List<Hotspot> items, @Nullable String next, int files, BackTest backTest) {}

    /** A ranking holds until the day ends or the project gets a finding. */
    private record Key(UUID tenant, String project, LocalDate today, long newestFinding) {}

    private record Whole(List<Hotspot> files, BackTest backTest) {}

    /** The expiry catches what the key misses: a finding that moved, or an import that a later one overtook. */
    private final Cache<Key, Whole> remembered = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofMinutes(10))
            .maximumWeight(FILES_REMEMBERED)
            .weigher((Key key, Whole whole) -> 10 + whole.files().size())
            .build();

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final Projects projects;

    Hotspots(Tenancy tenancy, JdbcClient jdbc, Projects projects) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.projects = projects;
    }

    Ranking of(Caller caller, String project, Paging paging) {
        Key key = tenancy.get(caller.tenant(), () -> {
            String name = projects.get(caller, project).name();
            return new Key(caller.tenant(), name, LocalDate.now(ZoneOffset.UTC), newestFinding(name));
        });
        Whole whole = remembered.get(key, this::rank);
        Page<Hotspot> page = Page.within(whole.files(), paging);
        return new Ranking(page.items(), page.next(), whole.files().size(), whole.backTest());
    }

    private Whole rank(Key key) {
        History history = tenancy.get(key.tenant(), () -> history(key.project()));
        return new Whole(history.rank(key.today()), BackTest.of(history, key.today()));
    }

    private long newestFinding(String project) {
        return Sql.of("select coalesce(max(seq), 0) from findings where project = ?", project)
                .on(jdbc)
                .query(Long.class)
                .single();
    }

    /**
     * A finding that several branches have counts once, on its first day. States and verdicts play no part: they are
     * today's, and the back-test must not see them.
     */
    private History history(String project) {
        jdbc.sql("set local work_mem = '32MB'").update();
        return new History(Sql.of("""
                        select path, (first_found at time zone 'UTC')::date, count(*)
                        from (select path collate "C", min(created_at) as first_found from findings
                              where project = ? and path <> '' group by identity, tool, 1) found
                        group by 1, 2""", project)
                .on(jdbc)
                .query((row, number) ->
                        new History.Day(row.getString(1), row.getObject(2, LocalDate.class), row.getLong(3)))
                .list());
    }
}
