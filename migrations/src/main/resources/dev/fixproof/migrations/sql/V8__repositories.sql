create table repositories (
    tenant_id uuid,
    project text collate "C",
    url text not null,
    ref text not null,
    username text,
    sealed_token text,
    commit text not null,
    source_digest text not null,
    fetched_at timestamptz not null default now(),
    primary key (tenant_id, project),
    foreign key (tenant_id, project) references projects on delete cascade
);
call tenant_table('repositories');

create table rechecks (
    tenant_id uuid,
    id uuid default gen_random_uuid(),
    seq bigint generated always as identity,
    finding_id uuid not null,
    project text collate "C" not null,
    source_digest text not null,
    -- Handed to the workers. Only one of a tenant's rechecks is at a time.
    admitted boolean not null default false,
    tries integer not null default 0,
    result text,
    report json,
    created_at timestamptz not null default now(),
    ended_at timestamptz,
    primary key (tenant_id, id),
    foreign key (tenant_id, finding_id) references findings on delete cascade
);
create index rechecks_by_finding on rechecks (tenant_id, finding_id, seq);
create index rechecks_pending on rechecks (tenant_id, seq) where ended_at is null;
call tenant_table('rechecks');
