@import dev.fixproof.api.dashboard.Badges
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.finding.*
@import dev.fixproof.api.page.*
@import dev.fixproof.api.project.Project
@import dev.fixproof.core.report.Alert
@import dev.fixproof.core.report.Severity
@import java.util.List
@param Frame frame
@param Page<Finding> page
@param Page<Project> projects
!{String sort = frame.query().getOrDefault("sort", "newest");}
!{boolean filtered = frame.query().keySet().stream().anyMatch(name -> !name.equals("sort"));}
@template.layout(frame = frame, title = "Findings", section = "Findings", content = @`
  <div class="row apart"><h1>Findings</h1>@if(filtered)<a href="/findings">Clear the filters</a>@endif</div>
  @if(filtered || !page.items().isEmpty())
    <form class="filters" action="/findings" role="search">
      <label class="search">Search <input type="search" name="q" value="${frame.parameter("q")}" maxlength="300" placeholder="Title, rule, path, package or CWE"></label>
      @template.part.projectFilter(frame, projects)
      <label>Verdict <select name="verdict"><option value="">Any</option><option value="none" selected="${frame.parameter("verdict").equals("none")}">No verdict</option>@template.part.options(List.of(Finding.Verdict.values()), frame.parameter("verdict"))</select></label>
      <label>Severity <select name="severity"><option value="">Any</option>@template.part.options(List.of(Severity.values()), frame.parameter("severity"))</select></label>
      <label>Alert <select name="state"><option value="">Any</option>@template.part.options(List.of(Finding.State.values()), frame.parameter("state"))</select></label>
      <label>Sort by <select name="sort">@template.part.options(List.of(FindingQuery.Sort.values()), sort)</select></label>
      <button class="primary">Search</button>
      <details class="more" open="${List.of("kind", "attempted", "cwe", "rule", "tool", "branch", "path").stream().anyMatch(frame.query()::containsKey)}">
        <summary>More filters</summary>
        <div>
          <label>Kind <select name="kind"><option value="">Any</option>@template.part.options(List.of(Alert.Kind.values()), frame.parameter("kind"))</select></label>
          <label>Attempts <select name="attempted"><option value="">Any</option><option value="true" selected="${frame.parameter("attempted").equals("true")}">Some</option><option value="false" selected="${frame.parameter("attempted").equals("false")}">None</option></select></label>
          <label>CWE <input name="cwe" value="${frame.parameter("cwe")}" placeholder="89"></label>
          <label>Rule <input name="rule" value="${frame.parameter("rule")}"></label>
          <label>Tool <input name="tool" value="${frame.parameter("tool")}"></label>
          <label>Branch <input name="branch" value="${frame.parameter("branch")}"></label>
          <label>Path starts with <input name="path" value="${frame.parameter("path")}"></label>
        </div>
      </details>
    </form>
  @endif
  <section class="card">
    @if(!page.items().isEmpty())
      <table class="stacks">
        <thead><tr>
          <th aria-sort="${sort.equals("severity") ? "descending" : null}"><a href="${frame.with("sort", "severity")}">Severity</a></th>
          <th aria-sort="${sort.equals("path") ? "ascending" : null}"><a href="${frame.with("sort", "path")}">Finding and path</a></th>
          <th>Project</th>
          <th>Verdict</th>
          <th aria-sort="${sort.equals("newest") ? "descending" : sort.equals("oldest") ? "ascending" : null}"><a href="${frame.with("sort", sort.equals("newest") ? "oldest" : null)}">Found</a></th>
        </tr></thead>
        <tbody>
        @for(Finding finding : page.items())
          <tr>
            <td>@template.part.severity(finding.severity())</td>
            <td class="lead">
              <a class="title" href="/findings/${finding.id().toString()}">${Show.atMost(finding.title(), 160)}</a>
              @if(finding.cwe() != null)<span class="tag short">${finding.cwe()}</span>@endif
              @if(finding.state() == Finding.State.CLOSED)<span class="tag short">alert closed</span>@endif
              <small class="mono">@template.finding.place(finding)</small>
            </td>
            <td class="short">${Show.atMost(finding.project(), 28)}</td>
            <td>@template.part.badge(Badges.verdict(finding.verdict(), finding.decision()))</td>
            <td class="soft">@template.part.time(finding.createdAt())</td>
          </tr>
        @endfor
        </tbody>
      </table>
      @template.part.pager(frame, page.next())
    @elseif(filtered)
      <div class="empty"><h2>No finding matches</h2><p>A search matches the starts of words. Try fewer words, or fewer filters.</p><a class="button" href="/findings">Clear the filters</a></div>
    @else
      @template.part.noFindings(frame)
    @endif
  </section>
`)
