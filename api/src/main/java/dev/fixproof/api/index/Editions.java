package dev.fixproof.api.index;

import static java.util.Objects.requireNonNull;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.access.Role;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.database.Page;
import dev.fixproof.api.database.Paging;
import dev.fixproof.api.database.Rows;
import dev.fixproof.api.database.Sql;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.problem.Input;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Frozen editions of the Index, and the fixers' right of reply. */
@Service
public class Editions {
    public static final int LONGEST_REPLY = 10_000;
    public static final int MOST_REPLIES = 5;

    private static final int MOST_ROWS = 5_000;
    private static final RowMapper<Edition.Cover> COVERS = Rows.of(Edition.Cover.class);
    private static final RowMapper<Standing> STANDINGS = Rows.of(Standing.class);
    private static final RowMapper<Edition.Reply> REPLIES = Rows.of(Edition.Reply.class);

    record Frozen(
            String fixer,
            @Nullable String group,
            boolean baseline,
            Figures figures,
            @Nullable Figures sighted,
            List<String> projects) {}

    private final Tenancy tenancy;
    private final JdbcClient jdbc;
    private final FixerIndex index;
    private final Entries entries;
    private final AuditLog audit;

    Editions(Tenancy tenancy, JdbcClient jdbc, FixerIndex index, Entries entries, AuditLog audit) {
        this.tenancy = tenancy;
        this.jdbc = jdbc;
        this.index = index;
        this.entries = entries;
        this.audit = audit;
    }

    UUID freeze(Caller caller, @Nullable String givenTitle, IndexQuery scope) {
        caller.require(Permission.ADMINISTER);
        String title = Input.text("title", givenTitle, 200);
        UUID id = UUID.randomUUID();
        tenancy.run(caller.tenant(), () -> {
            List<Frozen> rows = rowsToFreeze(caller, scope);
            Sql.of("insert into editions (id, title, scope) values (?, ?, ?::json)", id, title, scope)
                    .on(jdbc)
                    .update();
            Sql.of("""
                            insert into edition_rows (edition_id, fixer, "group", baseline, figures, author_could_read_kit, projects, position)
                            select ?, r.* from rows from (json_to_recordset(?::json) as (fixer text, "group" text, baseline boolean,
                                figures json, sighted json, projects text[])) with ordinality r""", id, Json.mapper().writeValueAsString(rows)).on(jdbc).update();
            audit.record(caller, "edition.frozen", id, title);
        });
        return id;
    }

    Page<Edition.Cover> list(Caller caller, Paging paging) {
        return tenancy.get(
                caller.tenant(), () -> seenBy(caller).newestFirst(jdbc, COVERS, paging, "seq", Edition.Cover::seq));
    }

    Edition get(Caller caller, UUID id) {
        return tenancy.get(caller.tenant(), () -> {
            Edition.Cover cover = seenBy(caller)
                    .then("and id = ?", id)
                    .on(jdbc)
                    .query(COVERS)
                    .optional()
                    .orElseThrow(() -> Problem.notFound("edition", id));
            String own = caller.may(Permission.READ_RESULTS) ? null : caller.name();
            return new Edition(
                    cover,
                    Sql.of("select * from edition_rows where edition_id = ?", id)
                            .andIfGiven("fixer = ?", own)
                            .andIfGiven("projects <@ ?::text[]", caller.projects())
                            .then("order by position")
                            .on(jdbc)
                            .query(STANDINGS)
                            .list(),
                    Sql.of("select * from edition_replies where edition_id = ?", id)
                            .andIfGiven("fixer = ?", own)
                            .then("order by seq")
                            .on(jdbc)
                            .query(REPLIES)
                            .list());
        });
    }

    Edition.Reply reply(Caller caller, UUID id, @Nullable String text) {
        caller.require(Permission.FIX);
        // Checked, and then stored as it came, with the space around it.
        Input.text("text", text, LONGEST_REPLY);
        return tenancy.get(caller.tenant(), () -> {
            tenancy.lock("replies to " + id);
            Edition edition = get(caller, id);
            if (caller.role() != Role.FIXER) {
                throw new Problem(
                        ProblemType.FORBIDDEN,
                        "A reply is the fixer's own word. It needs a token with the role fixer, named as the row is.");
            }
            if (edition.replies().size() >= MOST_REPLIES) {
                throw new Problem(
                        ProblemType.CONFLICT, "A fixer may reply to one edition %d times.".formatted(MOST_REPLIES));
            }
            audit.record(caller, "edition.answered", id, null);
            return Sql.of("insert into edition_replies (edition_id, fixer, text)")
                    .then("values (?, ?, ?) returning *", id, caller.name(), text)
                    .on(jdbc)
                    .query(REPLIES)
                    .single();
        });
    }

    private List<Frozen> rowsToFreeze(Caller caller, IndexQuery scope) {
        List<Standing> standings = index.standings(caller, scope);
        if (standings.isEmpty()) {
            throw new Problem(ProblemType.CONFLICT, "No attempt matches, so there is nothing to freeze.");
        }
        if (standings.size() > MOST_ROWS) {
            throw Problem.invalid("An edition may have %d rows, and this would have %d. Filter it, or leave out 'by'."
                    .formatted(MOST_ROWS, standings.size()));
        }
        // Asked second, so that an attempt which comes in between can only narrow who may read a row.
        Map<Entries.Key, List<String>> projects = entries.projects(caller, scope);
        return standings.stream()
                .map(row -> new Frozen(
                        row.fixer(),
                        row.group(),
                        row.baseline(),
                        row.figures(),
                        row.authorCouldReadKit(),
                        requireNonNull(projects.get(new Entries.Key(row.fixer(), row.group())))))
                .toList();
    }

    /** A frozen figure can't be cut down to some projects, so whoever is limited to them sees it whole or not at all. */
    private static Sql seenBy(Caller caller) {
        caller.require(Permission.READ_FINDINGS);
        Sql editions = Sql.of("select * from editions e where true");
        if (caller.may(Permission.READ_RESULTS)) {
            return editions.andIfGiven(
                    "not exists (select from edition_rows where edition_id = e.id and not projects <@ ?::text[])",
                    caller.projects());
        }
        return editions.then(
                        "and exists (select from edition_rows where edition_id = e.id and fixer = ?", caller.name())
                .andIfGiven("projects <@ ?::text[]", caller.projects())
                .then(")");
    }
}
