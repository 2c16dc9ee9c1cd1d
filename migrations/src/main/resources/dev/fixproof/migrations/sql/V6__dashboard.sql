-- People, and their ways into the dashboard. Of every link and cookie, only the hash is kept.

create table people (
    tenant_id uuid,
    id uuid default gen_random_uuid(),
    email text collate "C" not null,
    role text not null,
    projects text[] not null,
    password_hash text,
    -- The issuer and subject at the OpenID provider, from the first sign-in there.
    open_id text,
    invitation_hash text,
    invitation_expires_at timestamptz,
    signed_in_at timestamptz,
    created_at timestamptz not null default now(),
    primary key (tenant_id, id),
    unique (tenant_id, email),
    unique (tenant_id, open_id),
    unique (tenant_id, invitation_hash)
);
call tenant_table('people');

-- A session acts as a person, or as the token whose sign-in link began it.
create table sessions (
    tenant_id uuid,
    hash text,
    person_id uuid,
    token_id uuid,
    expires_at timestamptz not null,
    primary key (tenant_id, hash),
    foreign key (tenant_id, person_id) references people on delete cascade,
    foreign key (tenant_id, token_id) references tokens on delete cascade,
    check ((person_id is null) <> (token_id is null))
);
create index sessions_by_person on sessions (tenant_id, person_id);
call tenant_table('sessions');

create table sign_in_links (
    tenant_id uuid,
    hash text,
    token_id uuid not null,
    expires_at timestamptz not null,
    primary key (tenant_id, hash),
    foreign key (tenant_id, token_id) references tokens on delete cascade
);
call tenant_table('sign_in_links');

-- The address is hashed, because people type passwords into the wrong field.
create table password_tries (
    tenant_id uuid,
    email_hash text,
    tries integer not null,
    expires_at timestamptz not null,
    primary key (tenant_id, email_hash)
);
call tenant_table('password_tries');

-- What the overview asks of every finding: whether anyone has tried to fix it.

alter table findings add attempted boolean not null default false;
create index findings_tried_in_vain on findings (tenant_id, seq) where attempted and verdict is null;
create index findings_tried_by_project on findings (tenant_id, project, verdict, seq) where attempted;

create function mark_attempted() returns trigger language plpgsql as $$
begin
    update findings set attempted = true
    where (tenant_id, id) in (select tenant_id, finding_id from added) and not attempted;
    return null;
end
$$;
create trigger mark_attempted after insert on attempts referencing new table as added
    for each statement execute function mark_attempted();
