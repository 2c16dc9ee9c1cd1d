@import dev.fixproof.api.dashboard.Badges
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.finding.Finding
@import dev.fixproof.api.page.*
@import dev.fixproof.api.project.Project
@import dev.fixproof.api.verification.Verification
@import dev.fixproof.core.proof.Outcome
@import java.util.*
@import java.util.stream.Collectors
@param Frame frame
@param Page<Verification> page
@param Map<UUID, Finding> findings
@param Page<Project> projects
@template.layout(frame = frame, title = "Verifications", section = "Verifications", content = @`
  <div class="row apart">
    <h1>Verifications</h1>
    <form class="filters inline" action="/verifications">
      @template.part.projectFilter(frame, projects)
      <label>Outcome <select name="outcome"><option value="">Any</option>@template.part.options(List.of(Outcome.values()), frame.parameter("outcome"))</select></label>
      <label>Status <select name="status"><option value="">Any</option>@template.part.options(List.of(Verification.Status.values()), frame.parameter("status"))</select></label>
      <button>Show</button>
    </form>
  </div>
  @if(frame.query().containsKey("attempt") || frame.query().containsKey("finding"))
    <p class="soft">Of one ${frame.query().containsKey("attempt") ? "patch" : "finding"} only. <a href="/verifications">Show all</a></p>
  @endif
  <section class="card">
    @if(page.items().isEmpty())
      <div class="empty">
        <h2>${frame.query().isEmpty() ? "No patch has been proven yet" : "No verification matches"}</h2>
        <p>Each patch that is uploaded to a finding is proven once, and listed here.</p>
        <a class="button" href="${frame.query().isEmpty() ? "/findings" : "/verifications"}">${frame.query().isEmpty() ? "Pick a finding" : "Clear the filters"}</a>
      </div>
    @else
      <table class="stacks">
        <thead><tr><th>Outcome</th><th>Patch for</th><th>Fixer</th><th>Project</th><th>Submitted</th></tr></thead>
        <tbody>
        @for(Verification verification : page.items())
          <tr>
            <td>@template.part.badge(Badges.of(verification))</td>
            <td class="lead">
              <a class="title" href="/verifications/${verification.id().toString()}">${Show.atMost(findings.get(verification.findingId()).title(), 160)}</a>
              <small>${verification.reasons().stream().map(Show::word).collect(Collectors.joining(", "))}</small>
            </td>
            <td>${verification.fixer()}</td>
            <td class="short">${Show.atMost(verification.project(), 28)}</td>
            <td class="soft">@template.part.time(verification.createdAt())</td>
          </tr>
        @endfor
        </tbody>
      </table>
      @template.part.pager(frame, page.next())
    @endif
  </section>
`)
