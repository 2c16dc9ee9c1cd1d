@import dev.fixproof.api.dashboard.Chart
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.hotspot.*
@import dev.fixproof.api.page.*
@import dev.fixproof.api.project.Project
@import java.util.Locale
@param Frame frame
@param Page<Project> projects
@param String project
@param Hotspots.Ranking ranking = null
@template.layout(frame = frame, title = "Hotspots", section = "Hotspots", content = @`
  <div class="row apart">
    <h1>Hotspots</h1>
    @if(ranking != null)
      <form class="filters inline" action="/hotspots">
        <label>Project
          @if(projects.next() != null)
            <input name="project" value="${project}">
          @else
            <select name="project">@for(Project each : projects.items())<option value="${each.name()}" selected="${each.name().equals(project)}">${each.name()}</option>@endfor</select>
          @endif
        </label>
        <button>Show</button>
      </form>
    @endif
  </div>
  @if(ranking == null)
    <section class="card">@template.part.noFindings(frame)</section>
  @elseif(ranking.items().isEmpty())
    <section class="card empty">
      <h2>Too little history</h2>
      <p>No finding of ${project} names a file. Import its scanner's report after each scan, and its files are ranked here.</p>
    </section>
  @else
    @template.hotspot.backTest(ranking.backTest())
    <section class="card">
      <header><h2>Where the next finding is likeliest</h2><small>${Show.count(ranking.files(), "file")} with findings; recent and repeated ones weigh most</small></header>
      <table class="stacks">
        <thead><tr><th>File</th><th class="figure">Findings</th><th class="figure">Last 90 days</th><th class="figure">Latest</th><th class="figure">Score</th><td></td></tr></thead>
        <tbody>
        @for(Hotspot file : ranking.items())
          <tr>
            <td class="lead"><a class="title mono" href="/findings?project=${Show.inUrl(project)}&amp;path=${Show.inUrl(file.path())}">${Show.visibly(file.path())}</a></td>
            <td class="figure" data-label="Findings">${Show.number(file.findings())}</td>
            <td class="figure" data-label="Last 90 days">${Show.number(file.recentFindings())}</td>
            <td class="figure soft" data-label="Latest">${file.lastFoundOn().toString()}</td>
            <td class="figure" data-label="Score">${String.format(Locale.ROOT, "%.2f", file.score())}</td>
            <td class="bar"><svg class="chart" height="10" aria-hidden="true"><rect class="track" width="100%" height="10" rx="3"></rect><rect class="info" height="10" rx="3" width="${Chart.share(file.score(), ranking.items().get(0).score())}"></rect></svg></td>
          </tr>
        @endfor
        </tbody>
      </table>
      @template.part.pager(frame, ranking.next())
    </section>
  @endif
`)
