-- The newest key signs. Older ones stay, so that what they signed can still be checked.
create table attestation_keys (
    tenant_id uuid,
    id text,
    seq bigint generated always as identity,
    pem text not null,
    sealed_private_key text not null,
    created_at timestamptz not null default now(),
    primary key (tenant_id, id)
);
call tenant_table('attestation_keys', append_only => true);

create table attestations (
    tenant_id uuid,
    verification_id uuid,
    envelope text not null,
    primary key (tenant_id, verification_id),
    foreign key (tenant_id, verification_id) references verifications on delete cascade
);
call tenant_table('attestations', append_only => true);
