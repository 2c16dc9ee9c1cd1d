-- Inbound webhooks

create table webhooks (
    tenant_id uuid,
    id uuid,
    seq bigint generated always as identity,
    name text not null,
    vendor text not null,
    project text not null,
    branch text,
    sealed_secret text not null,
    sealed_old_secret text,
    old_secret_expires_at timestamptz,
    created_at timestamptz not null default now(),
    primary key (tenant_id, id)
);
call tenant_table('webhooks');

-- A digest of each delivery that was stored. Most vendors sign no time, so a replay is known only while this lasts.
create table webhook_receipts (
    tenant_id uuid,
    webhook_id uuid,
    digest text,
    primary key (tenant_id, webhook_id, digest),
    foreign key (tenant_id, webhook_id) references webhooks on delete cascade
);
call tenant_table('webhook_receipts');

create table webhook_deliveries (
    tenant_id uuid,
    webhook_id uuid,
    seq bigint generated always as identity,
    status text not null,
    detail text not null,
    event text,
    delivery_id text,
    created_at timestamptz not null default now(),
    primary key (tenant_id, webhook_id, seq),
    foreign key (tenant_id, webhook_id) references webhooks on delete cascade
);
call tenant_table('webhook_deliveries');
