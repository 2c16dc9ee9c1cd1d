-- Runs of a finding's kit on its unpatched source.
create table kit_checks (
    tenant_id uuid,
    id uuid,
    seq bigint generated always as identity,
    finding_id uuid not null,
    source_digest text not null,
    kit_digest text not null,
    tries integer not null default 0,
    result json,
    error json,
    created_at timestamptz not null default now(),
    ended_at timestamptz,
    primary key (tenant_id, id),
    foreign key (tenant_id, finding_id) references findings (tenant_id, id) on delete cascade
);
create index on kit_checks (tenant_id, finding_id, seq);
create index on kit_checks (tenant_id, seq) where ended_at is null;
call tenant_table('kit_checks');
