-- Tenancy

-- A connection that has used the setting once resets it to '', not to null.
create function current_tenant() returns uuid language sql stable parallel safe
return nullif(current_setting('fixproof.tenant', true), '')::uuid;

create table tenants (
    id uuid primary key,
    seq bigint generated always as identity unique,
    name text not null,
    quotas json not null default '{}',
    created_at timestamptz not null default now()
);

-- Puts a table behind the wall. Its tenant_id fills itself in, its rows go when their tenant does, and a forced
-- policy binds even its owner. Key checks ignore policies, so tenant_id belongs in every unique and foreign key.
create procedure tenant_table(name regclass, append_only boolean default false) language plpgsql as $$
begin
    execute format('alter table %s alter tenant_id set not null, alter tenant_id set default current_tenant(),'
                   ' enable row level security, force row level security', name);
    if not exists (select from pg_constraint where conrelid = name and contype = 'f' and confdeltype = 'c') then
        execute format('alter table %s add foreign key (tenant_id) references tenants on delete cascade', name);
    end if;
    if append_only then
        execute format('create policy tenant_reads on %s for select using (tenant_id = current_tenant())', name);
        execute format('create policy tenant_adds on %s for insert with check (tenant_id = current_tenant())', name);
    else
        execute format('create policy tenant on %s using (tenant_id = current_tenant())', name);
    end if;
end
$$;

create table tokens (
    tenant_id uuid,
    id uuid,
    seq bigint generated always as identity,
    name text not null,
    role text not null,
    projects text[] not null,
    hash text not null,
    expires_at timestamptz,
    revoked_at timestamptz,
    created_at timestamptz not null,
    primary key (tenant_id, id),
    unique (tenant_id, hash)
);
call tenant_table('tokens');

create table audit_log (
    tenant_id uuid,
    seq bigint generated always as identity,
    actor_id uuid not null,
    actor text not null,
    action text not null,
    subject text not null,
    detail text,
    created_at timestamptz not null default now(),
    primary key (tenant_id, seq)
);
create index audit_log_by_action on audit_log (tenant_id, action, seq);
call tenant_table('audit_log', append_only => true);

create table idempotency_keys (
    tenant_id uuid,
    caller_id uuid,
    key text,
    request_digest text not null,
    result text not null,
    created_at timestamptz not null default now(),
    primary key (tenant_id, caller_id, key)
);
call tenant_table('idempotency_keys');

-- Storage

create table storage (
    tenant_id uuid primary key,
    bytes bigint not null
);
call tenant_table('storage');

create table blobs (
    tenant_id uuid,
    digest text,
    bytes bigint not null,
    stored_at timestamptz not null default now(),
    primary key (tenant_id, digest)
);
call tenant_table('blobs');

create table blob_chunks (
    tenant_id uuid,
    digest text,
    position integer,
    content bytea not null,
    primary key (tenant_id, digest, position),
    foreign key (tenant_id, digest) references blobs on delete cascade
);
-- Archives are compressed already.
alter table blob_chunks alter content set storage external;
call tenant_table('blob_chunks');

-- Findings

create table projects (
    tenant_id uuid,
    name text collate "C",
    source_digest text,
    created_at timestamptz not null default now(),
    primary key (tenant_id, name)
);
call tenant_table('projects');

-- Text as it is searched: lower-case words, each after a space.
create function search_words(content text) returns text language sql immutable parallel safe
return ' ' || regexp_replace(lower(content) collate "C", '[\x01-/:-@\[-`{-\x7f]+', ' ', 'g');

-- Under a policy only leakproof comparisons drive an index, so what is indexed is text or an integer, never an enum.
create table findings (
    tenant_id uuid,
    id uuid default gen_random_uuid(),
    seq bigint generated always as identity,
    project text collate "C" not null,
    tool text not null default '',
    branch text not null default '',
    -- What makes two reports the same finding, within a project, tool and branch.
    identity text collate "C" not null default gen_random_uuid(),
    -- With the tool, what a full scan covers, and so what it may close.
    category text not null default '',
    -- Of what the scanner said last, so that an import writes only what changed.
    content_hash bigint not null default 0,
    -- By the vendor's clock, so that a late webhook can't undo a newer one.
    alert_changed_at timestamptz,
    state text not null default 'open' check (state in ('open', 'closed')),
    kind text not null default 'code',
    title text not null,
    rule text,
    path text,
    line integer,
    cwe text,
    severity text,
    message text,
    snippet text,
    package_url text,
    fixed_versions text[] not null default '{}',
    url text,
    parameter text,
    request json,
    source_digest text,
    kit_digest text,
    verdict text,
    decision text,
    created_at timestamptz not null default now(),
    updated_at timestamptz not null default now(),
    severity_rank integer not null generated always as (
        case severity when 'critical' then 5 when 'high' then 4 when 'medium' then 3 when 'low' then 2
                      when 'info' then 1 else 0 end) stored,
    path_key text collate "C" not null generated always as (left(coalesce(path, ''), 200)) stored,
    words text not null generated always as (search_words(
        left(title, 300) || ' ' || left(coalesce(rule, ''), 300) || ' ' || left(coalesce(path, ''), 300) || ' '
        || left(coalesce(package_url, ''), 300) || ' ' || coalesce(cwe, '') || ' ' || tool || ' ' || branch || ' '
        || kind)) stored,
    primary key (tenant_id, id),
    unique (tenant_id, project, tool, branch, identity),
    foreign key (tenant_id, project) references projects on delete cascade
);
create index findings_by_age on findings (tenant_id, seq);
create index findings_by_project on findings (tenant_id, project, seq);
create index findings_by_severity on findings (tenant_id, severity_rank, seq);
create index findings_by_project_severity on findings (tenant_id, project, severity_rank, seq);
create index findings_by_path on findings (tenant_id, path_key, seq);
create index findings_by_verdict on findings (tenant_id, verdict, seq) where verdict is not null;
create index findings_closed on findings (tenant_id, seq) where state = 'closed';
call tenant_table('findings');

-- The search index. LIKE and full-text operators are not leakproof, so no index of theirs works under a policy; a
-- range of words does. A row lists the findings that one statement gave a word, which keeps bulk imports cheap. It
-- only narrows a search, and findings.words decides, so an entry that has gone stale does no harm.
create table finding_words (
    tenant_id uuid,
    word text collate "C" not null,
    size integer not null,
    first_seq bigint not null,
    last_seq bigint not null,
    seqs bigint[] not null
);
create index finding_words_by_word on finding_words (tenant_id, word);
alter table finding_words alter seqs set storage external;
call tenant_table('finding_words');

create function index_new_findings() returns trigger language plpgsql as $$
begin
    insert into finding_words (word, size, first_seq, last_seq, seqs)
    select left(word, 40) collate "C", count(*), min(seq), max(seq), array_agg(seq)
    from added, string_to_table(words, ' ') word
    where word <> ''
    group by 1;
    return null;
end
$$;
create trigger index_new after insert on findings referencing new table as added
    for each statement execute function index_new_findings();

create function index_reworded_finding() returns trigger language plpgsql as $$
begin
    insert into finding_words (word, size, first_seq, last_seq, seqs)
    select distinct left(word, 40), 1, new.seq, new.seq, array[new.seq]
    from string_to_table(new.words, ' ') word
    where strpos(old.words || ' ', ' ' || word || ' ') = 0;
    return null;
end
$$;
create trigger index_reworded after update on findings
    for each row when (old.words <> new.words) execute function index_reworded_finding();

-- Attempts and verdicts

create table attempts (
    tenant_id uuid,
    id uuid,
    seq bigint generated always as identity,
    finding_id uuid not null,
    project text collate "C" not null,
    kind text not null check (kind in ('patch', 'failure', 'no-result')),
    fixer text not null,
    author_id uuid not null,
    author_could_read_kit boolean not null,
    -- The fixer's first patch or failure on this finding.
    first_attempt boolean not null,
    source_digest text,
    kit_digest text,
    patch bytea,
    patch_digest text,
    code text,
    message text,
    model text,
    input_tokens bigint,
    output_tokens bigint,
    cost_usd numeric,
    duration_ms bigint,
    created_at timestamptz not null default now(),
    primary key (tenant_id, id),
    foreign key (tenant_id, finding_id) references findings on delete cascade
);
create index attempts_by_finding on attempts (tenant_id, finding_id, seq);
create index attempts_by_kit on attempts (tenant_id, kit_digest, fixer) where not author_could_read_kit;
create index attempts_by_time on attempts (tenant_id, created_at);
call tenant_table('attempts', append_only => true);

create table verifications (
    tenant_id uuid,
    id uuid,
    seq bigint generated always as identity,
    attempt_id uuid not null,
    finding_id uuid not null,
    source_digest text not null,
    kit_digest text not null,
    status text not null default 'queued' check (status in ('queued', 'running', 'done', 'cancelled')),
    -- Handed to the workers. Only a few of a tenant's verifications are at a time.
    admitted boolean not null default false,
    -- Counts every start, so that only the latest may write the result.
    runs integer not null default 0,
    -- The starts that an orderly shutdown cut short.
    excused_runs integer not null default 0,
    progress json,
    outcome text,
    reasons text[] not null default '{}',
    trust text,
    -- Null unless the kit's scanner reported the alert before the patch.
    alert_closed boolean,
    -- json, not jsonb, which refuses the escaped NULs that a target's answers may hold.
    fixer_result json,
    proof json,
    has_evidence boolean not null default false,
    sandbox_millis bigint not null default 0,
    created_at timestamptz not null default now(),
    started_at timestamptz,
    ended_at timestamptz,
    primary key (tenant_id, id),
    foreign key (tenant_id, attempt_id) references attempts on delete cascade
);
create index verifications_by_age on verifications (tenant_id, seq);
create index verifications_by_attempt on verifications (tenant_id, attempt_id, seq);
create index verifications_by_finding on verifications (tenant_id, finding_id, seq);
create index verifications_pending on verifications (tenant_id, admitted, seq) where ended_at is null;
create index verifications_with_evidence on verifications (tenant_id, ended_at) where has_evidence;
call tenant_table('verifications');

-- What came of each patch on the source and kit that it was written for. A later source that it no longer fits, or a
-- re-run that met an infrastructure fault, is not held against its fixer. A trigger keeps the table, so that totals
-- over many attempts are one join.
create table attempt_outcomes (
    tenant_id uuid,
    attempt_id uuid,
    verification_id uuid,
    status text,
    outcome text,
    reasons text[],
    trust text,
    alert_closed boolean,
    -- Of all its verifications.
    sandbox_millis bigint not null,
    -- When it was first queued, which is never before the attempt was made.
    queued_at timestamptz not null,
    primary key (tenant_id, attempt_id),
    foreign key (tenant_id, attempt_id) references attempts on delete cascade
);
create index attempt_outcomes_by_time on attempt_outcomes (tenant_id, queued_at);
call tenant_table('attempt_outcomes');

create function follow_verification() returns trigger language plpgsql as $$
begin
    -- This also takes the row's lock, so that the next statement sees what a concurrent writer committed.
    insert into attempt_outcomes (tenant_id, attempt_id, sandbox_millis, queued_at)
    values (new.tenant_id, new.attempt_id, new.sandbox_millis - coalesce(old.sandbox_millis, 0), new.created_at)
    on conflict (tenant_id, attempt_id)
        do update set sandbox_millis = attempt_outcomes.sandbox_millis + excluded.sandbox_millis;
    update attempt_outcomes o set (verification_id, status, outcome, reasons, trust, alert_closed) = (
        select v.id, v.status, v.outcome, v.reasons, v.trust, v.alert_closed
        from verifications v join attempts a using (tenant_id, source_digest, kit_digest)
        where tenant_id = new.tenant_id and v.attempt_id = new.attempt_id and a.id = new.attempt_id
        order by coalesce(v.outcome <> 'error', false) desc, v.seq desc
        limit 1)
    where o.tenant_id = new.tenant_id and o.attempt_id = new.attempt_id;
    return null;
end
$$;
create trigger follow after insert or update of status, outcome, sandbox_millis on verifications
    for each row execute function follow_verification();

create view attempt_results with (security_invoker = true) as
select a.tenant_id, a.id, a.seq, a.finding_id, a.project, a.kind, a.fixer, a.author_id, a.author_could_read_kit,
       a.first_attempt, a.source_digest, a.kit_digest, a.code, a.message, a.model, a.input_tokens, a.output_tokens,
       a.cost_usd, a.duration_ms, a.created_at, o.verification_id, o.status, o.outcome,
       coalesce(o.reasons, '{}') as reasons, o.trust, o.alert_closed, coalesce(o.sandbox_millis, 0) as sandbox_millis
from attempts a left join attempt_outcomes o on o.tenant_id = a.tenant_id and o.attempt_id = a.id;

create table verdicts (
    tenant_id uuid,
    seq bigint generated always as identity,
    finding_id uuid not null,
    verdict text,
    decision text,
    reason text not null,
    actor text not null,
    attempt_id uuid,
    created_at timestamptz not null default now(),
    primary key (tenant_id, seq),
    foreign key (tenant_id, finding_id) references findings on delete cascade
);
create index verdicts_by_finding on verdicts (tenant_id, finding_id, seq);
call tenant_table('verdicts', append_only => true);

-- The queues, in db-scheduler's layout. They hold ids only, and workers read them across tenants.

create table general_jobs (
    task_name text not null,
    task_instance text not null,
    task_data bytea,
    execution_time timestamptz not null,
    picked boolean not null,
    picked_by text,
    last_success timestamptz,
    last_failure timestamptz,
    consecutive_failures integer,
    last_heartbeat timestamptz,
    version bigint not null,
    priority smallint,
    primary key (task_name, task_instance)
);
create index on general_jobs (execution_time);
create index on general_jobs (last_heartbeat);
create table sandbox_jobs (like general_jobs including all);
