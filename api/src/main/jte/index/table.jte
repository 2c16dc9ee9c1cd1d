@import dev.fixproof.api.dashboard.Chart
@import dev.fixproof.api.index.*
@import dev.fixproof.api.page.Show
@import java.util.*
@param List<Standing> rows
@param IndexQuery scope
@param boolean sighted
!{Map<String, Rate> baselines = new HashMap<>();}
!{rows.stream().filter(Standing::baseline).forEach(row -> baselines.put(row.group(), (sighted ? row.authorCouldReadKit() : row.figures()).verifiedRate()));}
<div class="scroll"><table class="stacks standings">
  <thead><tr><th>Fixer</th><th><span class="row apart"><span>0%</span><span>50%</span><span>100%</span></span></th><th class="figure">Verified</th><th class="figure">Alert closed</th><th class="figure">Gap</th><th class="figure">Insufficient</th><th class="figure">First attempt</th><th class="figure">Per fix</th></tr></thead>
  <tbody>
  @for(Standing row : rows)
    !{Figures figures = sighted ? row.authorCouldReadKit() : row.figures();}
    !{Rate baseline = baselines.get(row.group());}
    <tr>
      <td class="lead">
        <strong>${row.fixer()}</strong>
        @if(scope.by() != null)<span class="tag">${row.group() == null ? "No CWE" : row.group()}</span>@endif
        @if(row.baseline())<span class="tag">Baseline</span>@endif
        <small>${Show.count(figures.attempts(), "attempt")}</small>
        @if(figures.verifiedByLockfile() > 0)<small>${Show.number(figures.verifiedByLockfile())} verified by lockfile only</small>@endif
      </td>
      <td class="bar"><svg class="chart" height="38" aria-hidden="true">
        @for(int quarter = 0; quarter <= 4; quarter++)<line x1="${25 * quarter}%" x2="${25 * quarter}%" y1="0" y2="38"></line>@endfor
        @if(baseline != null)<line class="baseline" x1="${Chart.share(baseline.rate(), 1)}" x2="${Chart.share(baseline.rate(), 1)}" y1="0" y2="38"></line>@endif
        @template.index.interval(figures.verifiedRate(), "Verified", "good", 11)
        @template.index.interval(figures.alertClosedRate(), "Alert closed", "info hollow", 27)
      </svg></td>
      @template.index.rate(figures.verifiedRate(), "Verified")
      @template.index.rate(figures.alertClosedRate(), "Alert closed")
      <td class="figure" data-label="Gap"><strong>${Captions.points(figures.gap())}</strong>@if(figures.scanned() > 0)<small>${Show.number(figures.closedNotVerified())} closed,</small><small>not verified</small>@endif</td>
      @template.index.rate(figures.insufficientRate(), "Insufficient")
      @template.index.rate(figures.firstAttemptRate(), "First attempt")
      <td class="figure" data-label="Per fix"><strong>${Show.dollars(figures.costPerVerifiedFixUsd())}</strong>@if(figures.costUsd() != null)<small>${Show.dollars(figures.costUsd())} in all</small>@if(figures.unpricedAttempts() > 0)<small>${Show.number(figures.unpricedAttempts())} unpriced</small>@endif@endif</td>
    </tr>
    !{String apart = Captions.keptApart(figures);}
    @if(!figures.reasons().isEmpty() || figures.gaveUp() > 0 || !apart.isEmpty())
      <tr class="remarks"><td colspan="8"><span class="row legend">
        @for(var reason : figures.reasons().entrySet())<span class="tag">${reason.getKey().replace('-', ' ')} <strong>${Show.number(reason.getValue())}</strong></span>@endfor
        @if(figures.gaveUp() > 0)<span class="tag">gave up <strong>${Show.number(figures.gaveUp())}</strong></span>@endif
        @if(!apart.isEmpty())<span>Not counted: ${apart}</span>@endif
      </span></td></tr>
    @endif
  @endfor
  </tbody>
</table></div>
<footer class="row legend">
  <span class="short"><svg class="swatch" aria-hidden="true"><rect class="good" x="0.5" y="0.5" width="11" height="11" rx="6"></rect></svg>Verified</span>
  <span class="short"><svg class="swatch" aria-hidden="true"><rect class="info hollow" x="0.5" y="0.5" width="11" height="11" rx="6"></rect></svg>Alert closed</span>
  <span>Each line spans the interval, from 0 to 100%.@if(!baselines.isEmpty()) The dashed one is the baseline's verified rate.@endif</span>
</footer>
