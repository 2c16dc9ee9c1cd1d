package dev.fixproof.api.source;

import dev.fixproof.api.access.Caller;
import dev.fixproof.api.access.Permission;
import dev.fixproof.api.audit.AuditLog;
import dev.fixproof.api.blob.Trees;
import dev.fixproof.api.database.Tenancy;
import dev.fixproof.api.finding.Finding;
import dev.fixproof.api.finding.FindingChanged;
import dev.fixproof.api.finding.Findings;
import dev.fixproof.api.fixer.FixerView;
import dev.fixproof.api.kit.Kits;
import dev.fixproof.api.problem.Problem;
import dev.fixproof.api.problem.ProblemType;
import dev.fixproof.api.project.Project;
import dev.fixproof.api.project.Projects;
import dev.fixproof.core.tree.Tree;
import dev.fixproof.core.tree.TreeFile;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/** The code that findings are about. Store and fetch it outside a transaction. */
@Service
public class Sources {
    private final Tenancy tenancy;
    private final Findings findings;
    private final Projects projects;
    private final Kits kits;
    private final Trees trees;
    private final AuditLog audit;
    private final ApplicationEventPublisher events;

    Sources(
            Tenancy tenancy,
            Findings findings,
            Projects projects,
            Kits kits,
            Trees trees,
            AuditLog audit,
            ApplicationEventPublisher events) {
        this.tenancy = tenancy;
        this.findings = findings;
        this.projects = projects;
        this.kits = kits;
        this.trees = trees;
        this.audit = audit;
        this.events = events;
    }

    public Trees.Stored put(Caller caller, UUID findingId, Tree source) {
        findings.get(caller, Permission.ENGINEER, findingId);
        Trees.Stored stored = store(caller, source);
        tenancy.run(
                caller.tenant(),
                () -> findings.replace(
                        findings.lock(caller, Permission.ENGINEER, findingId),
                        FindingChanged.Part.SOURCE,
                        stored.digest(),
                        caller));
        return stored;
    }

    public Trees.Stored putDefault(Caller caller, String project, Tree source) {
        caller.require(Permission.ENGINEER, Projects.checkName(project));
        Trees.Stored stored = store(caller, source);
        tenancy.run(caller.tenant(), () -> {
            if (projects.setSource(project, stored.digest())) {
                audit.record(caller, "project-source.set", project, stored.digest());
                events.publishEvent(new ProjectSourceChanged(project, stored.digest(), caller));
            }
        });
        return stored;
    }

    /** The source as a patch will meet it: the finding's own or its project's, without any kit. */
    public Tree get(Caller caller, UUID findingId) {
        Finding finding = findings.get(caller, findingId);
        String digest = tenancy.get(caller.tenant(), () -> digestOf(finding))
                .orElseThrow(() -> Problem.notFound("source for finding", findingId));
        return FixerView.source(
                trees.load(caller.tenant(), digest),
                kits.of(caller.tenant(), finding).orElse(null));
    }

    /** The default source as it was uploaded, with any kit that lies in it. */
    public Tree getDefault(Caller caller, String project) {
        caller.require(Permission.READ_KITS, project);
        String digest = projects.get(caller, project).sourceDigest();
        if (digest == null) {
            throw Problem.notFound("default source for project", project);
        }
        return trees.load(caller.tenant(), digest);
    }

    /** The digest of the finding's own source, or else of its project's. Needs a transaction. */
    public Optional<String> digestOf(Finding finding) {
        return Optional.ofNullable(finding.sourceDigest())
                .or(() -> projects.find(finding.project()).map(Project::sourceDigest));
    }

    /** Makes the project's default source the locked finding's own, if it has none. */
    public Finding pin(Finding locked, Caller by) {
        return digestOf(locked)
                .map(digest -> findings.replace(locked, FindingChanged.Part.SOURCE, digest, by))
                .orElse(locked);
    }

    private Trees.Stored store(Caller caller, Tree source) {
        if (source.files().values().stream().noneMatch(TreeFile::isFile)) {
            throw new Problem(ProblemType.INVALID_SOURCE, "The archive holds no file.");
        }
        return trees.store(caller.tenant(), source);
    }
}
