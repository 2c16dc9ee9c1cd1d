@import dev.fixproof.api.dashboard.*
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.page.*
@import dev.fixproof.api.project.Project
@import dev.fixproof.api.spend.Spend
@import java.util.List
@param Frame frame
@param Page<Project> projects
@param List<Overview.Queue> queues
@param Chart outcomes
@param Chart cost
@param Spend.Total total
@param List<Spend.Total> fixers
@template.layout(frame = frame, title = "Overview", section = "Overview", content = @`
  @if(projects.items().isEmpty())
    <h1>Overview</h1>
    <section class="card">@template.part.noFindings(frame)</section>
  @else
    <div class="row apart">
      <h1>Overview</h1>
      <form class="filters inline" action="/">
        @template.part.projectFilter(frame, projects)
        <label>Period <select name="days">
          @for(int days : new int[] {7, 30, 90})<option value="${days}" selected="${days == outcomes.days()}">${days} days</option>@endfor
        </select></label>
        <button>Show</button>
      </form>
    </div>

    <section class="card">
      <header><h2>Needs a person</h2><small>Open findings, whenever they were found</small></header>
      <dl class="tally">
        @for(Overview.Queue queue : queues)
          <div class="tile"><dt>@template.part.badge(queue.need().badge(), "state")</dt><dd><a href="${queue.need().list(frame.parameter("project"))}">${queue.size()}<span class="unseen"> findings: ${queue.need().badge().label()}</span></a></dd></div>
        @endfor
      </dl>
      @if(queues.stream().allMatch(queue -> queue.first().isEmpty()))
        <footer class="soft">Nothing is waiting. Pick the next of the <a href="/findings?verdict=none&amp;state=open&amp;sort=severity">findings with no verdict</a>.</footer>
      @else
        <table class="stacks">
          <tbody>
          @for(Overview.Queue queue : queues)
            @for(Overview.Waiting finding : queue.first())
              <tr>
                <td>@template.part.badge(queue.need().badge())</td>
                <td class="lead"><a class="title" href="/findings/${finding.id().toString()}">${Show.atMost(finding.title(), 140)}</a> <span class="tag">${finding.project()}</span></td>
                <td>@template.part.severity(finding.severity())</td>
                <td class="soft">${queue.need().advice()}</td>
              </tr>
            @endfor
          @endfor
          </tbody>
        </table>
      @endif
    </section>

    <h2>The last ${Show.count(outcomes.days(), "day")}</h2>
    <dl class="card tally">
      <div class="tile"><dt>Attempts</dt><dd>${Show.number(total.attempts())}<small>${Show.millis(total.sandboxMillis())} in the sandbox</small></dd></div>
      <div class="tile"><dt>Verified fixes</dt><dd>${Show.number(total.verifiedFixes())}<small>findings with a verified patch</small></dd></div>
      <div class="tile"><dt>Spend</dt><dd>${Show.dollars(total.costUsd())}<small>${total.unpricedAttempts() == 0 ? "as fixers reported it" : Show.count(total.unpricedAttempts(), "attempt") + " reported no cost"}</small></dd></div>
      <div class="tile"><dt>Cost per verified fix</dt><dd>${Show.dollars(total.costPerVerifiedFixUsd())}<small>failed attempts included</small></dd></div>
    </dl>
    <div class="halves">
      @template.overview.chart(outcomes, "No patch was proven in this period. Open a finding, and upload one.")
      @template.overview.chart(cost, "No attempt reported a cost in this period. A fixer sends it as usage.costUsd, with its patch.")
    </div>

    @if(!fixers.isEmpty())
      !{double dearest = fixers.stream().mapToDouble(fixer -> fixer.costPerVerifiedFixUsd() == null ? 0 : fixer.costPerVerifiedFixUsd().doubleValue()).max().orElse(0);}
      <section class="card">
        <header><h2>Cost per verified fix, by fixer</h2><small>The busiest first</small></header>
        <table class="stacks">
          <thead><tr><th>Fixer</th><th class="figure">Attempts</th><th class="figure">Verified fixes</th><th class="figure">Spend</th><th class="figure">Per fix</th>@if(dearest > 0)<td></td>@endif</tr></thead>
          <tbody>
          @for(Spend.Total fixer : fixers)
            <tr>
              <td class="lead"><strong>${fixer.key()}</strong></td>
              <td class="figure" data-label="Attempts">${Show.number(fixer.attempts())}</td>
              <td class="figure" data-label="Fixes">${Show.number(fixer.verifiedFixes())}</td>
              <td class="figure" data-label="Spend">${Show.dollars(fixer.costUsd())}</td>
              <td class="figure" data-label="Per fix">${Show.dollars(fixer.costPerVerifiedFixUsd())}</td>
              @if(dearest > 0)
                <td class="bar">@if(fixer.costPerVerifiedFixUsd() != null)<svg class="chart" height="10" aria-hidden="true"><rect class="track" width="100%" height="10" rx="3"></rect><rect class="info" height="10" rx="3" width="${Chart.share(fixer.costPerVerifiedFixUsd().doubleValue(), dearest)}"></rect></svg>@endif</td>
              @endif
            </tr>
          @endfor
          </tbody>
        </table>
      </section>
    @endif
  @endif
`)
