-- Events

create table subscriptions (
    tenant_id uuid,
    id uuid default gen_random_uuid(),
    seq bigint generated always as identity,
    url text not null,
    events text[] not null,
    projects text[] not null,
    enabled boolean not null default true,
    sealed_secret text not null,
    sealed_old_secret text,
    rotated_at timestamptz,
    created_at timestamptz not null default now(),
    primary key (tenant_id, id)
);
call tenant_table('subscriptions');

create table event_deliveries (
    tenant_id uuid,
    id uuid default gen_random_uuid(),
    seq bigint generated always as identity,
    subscription_id uuid not null,
    type text not null,
    payload json not null,
    status text not null default 'pending' check (status in ('pending', 'delivered', 'failed')),
    tries integer not null default 0,
    response_status integer,
    problem text,
    created_at timestamptz not null default now(),
    last_tried_at timestamptz,
    next_try_at timestamptz default now(),
    primary key (tenant_id, id),
    foreign key (tenant_id, subscription_id) references subscriptions on delete cascade
);
create index event_deliveries_by_subscription on event_deliveries (tenant_id, subscription_id, seq);
call tenant_table('event_deliveries');

-- Models

create table model_endpoints (
    tenant_id uuid primary key,
    base_url text not null,
    model text not null,
    sealed_api_key text,
    price json
);
call tenant_table('model_endpoints');

create table model_budgets (
    tenant_id uuid primary key,
    budget json not null
);
call tenant_table('model_budgets');

-- What counts against the budgets. A call is charged the most that it could use, until it says what it did use.
create table model_charges (
    tenant_id uuid,
    id uuid,
    finding_id uuid not null,
    against_finding boolean not null default true,
    tokens bigint not null,
    usd numeric,
    settled boolean not null default false,
    created_at timestamptz not null default now(),
    primary key (tenant_id, id)
);
create index model_charges_by_finding on model_charges (tenant_id, finding_id);
create index model_charges_by_time on model_charges (tenant_id, created_at);
call tenant_table('model_charges');

-- The fix loop. In each state machine below, a job is queued for a row's "turn", which changes with every step, so a
-- job that runs twice, or late, finds nothing to do.

create table autofixes (
    tenant_id uuid,
    id uuid default gen_random_uuid(),
    seq bigint generated always as identity,
    turn uuid not null default gen_random_uuid(),
    finding_id uuid not null,
    project text collate "C" not null,
    source_digest text not null,
    kit_digest text not null,
    status text not null default 'confirming',
    cause text,
    message text,
    started_by text not null,
    automatic boolean not null,
    max_attempts integer not null,
    max_edits integer not null,
    attempts integer not null default 0,
    retries integer not null default 0,
    verification_id uuid,
    transcript json not null,
    created_at timestamptz not null default now(),
    ended_at timestamptz,
    primary key (tenant_id, id),
    unique (tenant_id, turn),
    foreign key (tenant_id, finding_id) references findings on delete cascade
);
create unique index autofixes_running on autofixes (tenant_id, finding_id) where ended_at is null;
create index autofixes_by_finding on autofixes (tenant_id, finding_id, seq);
create index autofixes_by_project on autofixes (tenant_id, project, seq);
call tenant_table('autofixes');
-- A loop that hands over before its first attempt, as on a spent budget, needs a person too.
create trigger mark_attempted after insert on autofixes referencing new table as added
    for each statement execute function mark_attempted();

create table healing_policies (
    tenant_id uuid,
    id uuid not null default gen_random_uuid(),
    project text collate "C",
    minimum_severity text not null,
    daily_cap integer not null,
    primary key (tenant_id, project),
    foreign key (tenant_id, project) references projects on delete cascade
);
call tenant_table('healing_policies');

create table kit_drafts (
    tenant_id uuid,
    id uuid default gen_random_uuid(),
    seq bigint generated always as identity,
    turn uuid not null default gen_random_uuid(),
    finding_id uuid not null,
    source_digest text not null,
    kit_digest text not null,
    status text not null default 'asking',
    message text,
    retries integer not null default 0,
    model text,
    files text[] not null,
    checks json,
    kept_attacks integer not null default 0,
    kept_benign integer not null default 0,
    dropped integer not null default 0,
    created_at timestamptz not null default now(),
    ended_at timestamptz,
    primary key (tenant_id, id),
    unique (tenant_id, turn),
    foreign key (tenant_id, finding_id) references findings on delete cascade
);
create unique index kit_drafts_running on kit_drafts (tenant_id, finding_id) where ended_at is null;
create index kit_drafts_by_finding on kit_drafts (tenant_id, finding_id, seq);
call tenant_table('kit_drafts');

-- Pull requests

create table github_connections (
    tenant_id uuid,
    project text collate "C",
    api_url text,
    repository text not null,
    branch text,
    directory text not null,
    app_id text,
    sealed_secret text not null,
    primary key (tenant_id, project),
    foreign key (tenant_id, project) references projects on delete cascade
);
call tenant_table('github_connections');

create table pull_requests (
    tenant_id uuid,
    finding_id uuid,
    seq bigint generated always as identity,
    turn uuid not null default gen_random_uuid(),
    project text collate "C" not null,
    repository text not null,
    branch text not null,
    -- The patch that it should hold.
    verification_id uuid not null,
    attempt_id uuid not null,
    source_digest text not null,
    kit_digest text not null,
    status text not null default 'publishing',
    message text,
    -- What GitHub has.
    number integer,
    url text,
    published_source text,
    base_commit text,
    head_commit text,
    -- Every commit that we made, noted before the branch is moved to it. Any other head is a person's.
    own_commits text[] not null default '{}',
    green_checks text,
    retries integer not null default 0,
    published_at timestamptz,
    created_at timestamptz not null default now(),
    primary key (tenant_id, finding_id),
    unique (tenant_id, turn),
    foreign key (tenant_id, finding_id) references findings on delete cascade
);
call tenant_table('pull_requests');
