-- One narrow row for each attempt, kept by triggers, so that the Fixer Index reads neither findings nor patches.
-- Running totals would be smaller still, but every proof of a fixer would then wait for the same row.
create table index_entries (
    tenant_id uuid,
    attempt_id uuid,
    finding_id uuid not null,
    could_read_kit boolean not null,
    first_attempt boolean not null,
    alert_closed boolean,
    fixer text collate "C" not null,
    project text collate "C" not null,
    quarter text collate "C" not null,
    -- The finding's, when the attempt was made.
    cwe text collate "C",
    result text collate "C" not null,
    -- With spaces between: text is quicker to group by than an array.
    reasons text collate "C" not null default '',
    cost_usd numeric,
    primary key (tenant_id, attempt_id),
    foreign key (tenant_id, attempt_id) references attempts on delete cascade
);
call tenant_table('index_entries');

create function enter_attempt() returns trigger language plpgsql as $$
begin
    insert into index_entries (tenant_id, attempt_id, finding_id, could_read_kit, first_attempt, fixer, project,
                               quarter, cwe, result, cost_usd)
    values (new.tenant_id, new.id, new.finding_id, new.author_could_read_kit, new.first_attempt, new.fixer, new.project,
            to_char(new.created_at at time zone 'UTC', 'YYYY-"Q"Q'),
            (select cwe from findings where tenant_id = new.tenant_id and id = new.finding_id),
            case new.kind when 'patch' then 'pending' when 'failure' then 'gave-up' else 'no-result' end, new.cost_usd);
    return null;
end
$$;
create trigger enter after insert on attempts for each row execute function enter_attempt();

create function enter_outcome() returns trigger language plpgsql as $$
begin
    update index_entries
    set result = case when new.status = 'cancelled' then 'cancelled'
                      -- Only a proof by lockfile is verified with less than full trust.
                      when new.outcome = 'verified' and new.trust <> 'verified' then 'verified-by-lockfile'
                      else coalesce(new.outcome, 'pending') end,
        reasons = coalesce(array_to_string(new.reasons, ' '), ''),
        alert_closed = new.alert_closed
    where tenant_id = new.tenant_id and attempt_id = new.attempt_id;
    return null;
end
$$;
create trigger enter after update on attempt_outcomes for each row
    when ((old.outcome, old.reasons, old.trust, old.alert_closed)
              is distinct from (new.outcome, new.reasons, new.trust, new.alert_closed)
          and coalesce(old.outcome, new.outcome) is not null)
    execute function enter_outcome();

create table index_baselines (
    tenant_id uuid primary key,
    fixer text not null
);
call tenant_table('index_baselines');

-- The application role can only add to these three, which is what "frozen" and "unedited" rest on.

create table editions (
    tenant_id uuid,
    id uuid,
    seq bigint generated always as identity,
    title text not null,
    scope json not null,
    created_at timestamptz not null default now(),
    primary key (tenant_id, id)
);
create index editions_by_age on editions (tenant_id, seq);
call tenant_table('editions', append_only => true);

create table edition_rows (
    tenant_id uuid,
    edition_id uuid,
    position integer,
    fixer text not null,
    "group" text,
    baseline boolean not null,
    figures json not null,
    author_could_read_kit json,
    -- Those that the row draws on, and that a reader must therefore be allowed to see.
    projects text[] not null,
    primary key (tenant_id, edition_id, position),
    foreign key (tenant_id, edition_id) references editions on delete cascade
);
call tenant_table('edition_rows', append_only => true);

create table edition_replies (
    tenant_id uuid,
    edition_id uuid,
    seq bigint generated always as identity,
    fixer text not null,
    text text not null,
    created_at timestamptz not null default now(),
    primary key (tenant_id, edition_id, seq),
    foreign key (tenant_id, edition_id) references editions on delete cascade
);
call tenant_table('edition_replies', append_only => true);
