@import dev.fixproof.api.access.Permission
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.index.*
@import dev.fixproof.api.page.*
@import dev.fixproof.api.project.Project
@import dev.fixproof.core.json.Words
@import java.util.*
@import java.util.stream.Stream
@param Frame frame
@param IndexQuery query
@param Page<Standing> page
@param Page<Project> projects
@param String baseline = null
@template.layout(frame = frame, title = "Fixer Index", section = "Fixer Index", content = @`
  <h1>Fixer Index</h1>
  @template.index.tabs(frame, "Now")
  <form class="filters" action="/index">
    @template.part.projectFilter(frame, projects)
    <label>Quarter <input name="quarter" value="${query.quarter()}" placeholder="All, or as 2027-Q1"></label>
    <label>CWE <input name="cwe" value="${query.cwe()}" placeholder="All, or as 89"></label>
    <label>Fixer <input name="fixer" value="${query.fixer()}" placeholder="All"></label>
    <label>Rows <select name="by">
      <option value="">One for each fixer</option>
      @for(IndexQuery.By by : IndexQuery.By.values())<option value="${Words.of(by)}" selected="${by == query.by()}">By ${Captions.grouping(by)}</option>@endfor
    </select></label>
    <button>Show</button>
  </form>
  @if(page.items().isEmpty())
    <section class="card empty">
      <h2>${frame.query().isEmpty() ? "No fixer has made an attempt yet" : "No attempt matches"}</h2>
      <p>Give each fixer a token with the role fixer. Its patches are then proven against attacks that it has not seen, and counted here.</p>
      <a class="button" href="${frame.query().isEmpty() ? "/findings" : "/index"}">${frame.query().isEmpty() ? "Pick a finding" : "Clear the filters"}</a>
    </section>
  @else
    @template.index.standings(page.items(), query)
    @template.part.pager(frame, page.next())
    @if(frame.may(Permission.ADMINISTER))
      <div class="halves">
        @template.part.form(frame = frame, action = "/index/editions", look = "card padded stack", content = @`
          <h2>Freeze an edition</h2>
          @for(String name : List.of("by", "quarter", "project", "cwe", "fixer"))<input type="hidden" name="${name}" value="${frame.parameter(name)}">@endfor
          <label>Title <input name="title" required maxlength="200"><small>${Captions.scope(query)}. It can't be changed or removed, and each fixer can read its own row and reply.</small></label>
          <div><button class="primary">Freeze these figures</button></div>
        `)
        @template.part.form(frame = frame, action = "/index/baseline", look = "card padded stack", content = @`
          <h2>Baseline</h2>
          <label>Fixer <select name="fixer">
            <option value="">None</option>
            @for(String fixer : Stream.concat(Stream.ofNullable(baseline), page.items().stream().map(Standing::fixer)).distinct().toList())<option value="${fixer}" selected="${fixer.equals(baseline)}">${fixer}</option>@endfor
          </select><small>The row that the others are read against, such as your own engineers.</small></label>
          <div><button>Save</button></div>
        `)
      </div>
    @endif
  @endif
`)
