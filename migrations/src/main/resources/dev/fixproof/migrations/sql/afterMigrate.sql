-- The application role may use every table, and owns none. It may change or remove rows only where a policy allows.
do $grants$
declare
    application text := '${application_role}';
    relation record;
begin
    if application = current_user then
        return;
    end if;
    execute format('grant usage on schema %I to %I', current_schema(), application);
    for relation in
        select c.oid::regclass as name,
               case when c.relname = 'flyway_schema_history' or c.relkind = 'v' then 'select'
                    when exists (select from pg_policy p where p.polrelid = c.oid and p.polcmd = 'a') then 'select, insert'
                    else 'select, insert, update, delete' end as privileges
        from pg_class c
        where c.relnamespace = current_schema()::regnamespace and c.relkind in ('r', 'v')
          and pg_get_userbyid(c.relowner) = current_user
    loop
        execute format('grant %s on %s to %I', relation.privileges, relation.name, application);
    end loop;
end
$grants$;
