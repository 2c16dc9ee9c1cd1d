-- Fills one tenant with made-up findings, and a year of attempts on a tenth of them, for timing pages and lists.
--   psql DATABASE -v tenant=TENANT_ID [-v findings=500000] -f scripts/bench.d/findings.sql
-- Run it as the database's owner, who may vacuum. Nothing is queued, and no row points at a real source or kit.
\set ON_ERROR_STOP on
\if :{?findings}
\else
  \set findings 500000
\endif
set fixproof.tenant = :'tenant';
set bench.findings = :'findings';
set seed = 0.5;
-- Triggers keep the plans that they made while their tables were still empty.
set enable_seqscan = off;

insert into projects (name) select 'service-' || n from generate_series(0, 199) n on conflict do nothing;

-- A scan at a time, as imports come: each is of one project, by one tool. A few projects and rules hold most findings.
do $$
declare
    total integer := current_setting('bench.findings');
    flaws text[] := '{SQL injection,Cross-site scripting,Path traversal,Command injection,Open redirect,Weak hash,
                      Hard-coded password,Unsafe deserialization,Request forgery,Missing authorization}';
    cwes integer[] := '{89,79,22,78,601,327,798,502,918,862}';
    nouns text[] := '{account,invoice,order,search,report,session,upload,export,payment,profile,cart,message}';
    scanned text;
begin
    for opening in 1 .. total by 2500 loop
        scanned := 'service-' || floor(200 * random() ^ 3);
        insert into findings (project, tool, branch, state, kind, title, rule, path, line, cwe, severity, message,
                              snippet, created_at)
        select scanned, ('{Semgrep,CodeQL,Bandit}'::text[])[1 + opening % 3], 'main',
               case when random() < 0.2 then 'closed' else 'open' end,
               case when rule % 50 = 49 then 'configuration' else 'code' end,
               flaws[1 + rule % 10] || ' in ' || nouns[1 + n % 12] || ' handler' || n / 10, 'rule-' || rule,
               'src/' || nouns[1 + n / 1000 % 12] || '/module' || n / 1000 || '/handler' || n / 10 || '.py',
               1 + n % 400, 'CWE-' || cwes[1 + rule % 10],
               case when worse < 0.03 then 'critical' when worse < 0.2 then 'high' when worse < 0.6 then 'medium'
                    when worse < 0.95 then 'low' else 'info' end,
               'This call depends on the user-provided value field' || n || ', which nothing checks.',
               'cursor.execute("SELECT * FROM t WHERE id = " + field' || n || ')',
               now() - (total - n)::float / total * interval '365 days'
        from (select n, floor(500 * random() ^ 2)::integer as rule, random() as worse
              from generate_series(opening, least(opening + 2499, total)) n) drawn;
        commit;
    end loop;
end
$$;

analyze findings;

insert into attempts (id, finding_id, project, kind, fixer, author_id, author_could_read_kit, first_attempt,
                      source_digest, kit_digest, patch, patch_digest, code, message, model, input_tokens,
                      output_tokens, cost_usd, duration_ms, created_at)
select gen_random_uuid(), id, project, case when seq % 200 = 0 then 'failure' else 'patch' end,
       'fixer-' || seq / 10 % 6, md5('fixer-' || seq / 10 % 6)::uuid, false, true, 'made-up', md5(id::text),
       convert_to(e'--- a/app.py\n+++ b/app.py\n@@ -1 +1 @@\n-old\n+new\n', 'UTF8'), md5(id::text),
       case when seq % 200 = 0 then 'needs-redesign' end, case when seq % 200 = 0 then 'It is vendored.' end,
       'model-' || seq / 10 % 3, 2000 + 9000 * random(), 900 * random(),
       round((random() * (1 + seq / 10 % 6) / 20)::numeric, 4), 30000 * random(), created_at
from findings where tenant_id = current_tenant() and seq % 10 = 0 order by seq;

analyze attempts;

insert into verifications (id, attempt_id, finding_id, source_digest, kit_digest, status, runs, outcome, reasons,
                           trust, alert_closed, fixer_result, sandbox_millis, created_at, started_at, ended_at)
select gen_random_uuid(), id, finding_id, source_digest, kit_digest, 'done', 1, outcome,
       case outcome when 'not-verified' then '{attack-succeeded}'
                    when 'insufficient-evidence' then '{not-reproduced}' else '{}' end::text[],
       case outcome when 'verified' then 'verified' else 'failed' end, random() < 0.8,
       '{"summary": "Made up.", "change": {"files": ["app.py"], "repairs": [], "suppressions": []}}',
       2000 * random(), created_at, created_at, created_at
from (select *, case when luck < 0.45 then 'verified' when luck < 0.9 then 'not-verified'
                     when luck < 0.999 then 'insufficient-evidence' else 'error' end as outcome
      from (select *, random() as luck from attempts
            where tenant_id = current_tenant() and source_digest = 'made-up' and kind = 'patch' order by seq) drawn) judged;

analyze;

with decided as (
    insert into verdicts (finding_id, verdict, reason, actor, attempt_id, created_at)
    select finding_id, case kind when 'failure' then 'not-fixable' else 'fixable' end, 'Made up.', 'fixproof', id,
           created_at
    from attempt_results
    where tenant_id = current_tenant() and source_digest = 'made-up' and (kind = 'failure' or outcome = 'verified')
    returning finding_id, verdict)
update findings set verdict = decided.verdict from decided where tenant_id = current_tenant() and id = finding_id;

insert into audit_log (actor_id, actor, action, subject, detail, created_at)
select author_id, fixer, action, finding_id, kind || ' ' || id, created_at
from attempts, unnest('{source.set,kit.set,attempt.recorded}'::text[]) action
where tenant_id = current_tenant() and source_digest = 'made-up' order by seq;

vacuum analyze;
