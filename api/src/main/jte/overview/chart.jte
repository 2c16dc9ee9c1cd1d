@import dev.fixproof.api.dashboard.Chart
@import java.math.BigDecimal
@param Chart chart
@param String otherwise
<section class="card">
  <header><h2>${chart.title()}</h2></header>
  @if(chart.busyDays().isEmpty())
    <div class="empty"><p>${otherwise}</p></div>
  @else
    <div class="padded stack tight">
      <svg class="chart scaled" height="${Chart.HEIGHT + 24}" role="img" aria-label="${chart.title()}. The same figures follow as a table.">
        @for(int half = 0; half <= 2; half++)
          !{int y = Chart.HEIGHT - half * Chart.HEIGHT / 2;}
          <line x1="0" x2="100%" y1="${y}" y2="${y}"></line>
          <text x="-7" y="${y + 4}" text-anchor="end">${chart.format().apply(chart.top().multiply(BigDecimal.valueOf(5L * half, 1))).replaceFirst("\\.00$", "")}</text>
        @endfor
        @for(Chart.Bar bar : chart.bars())
          <rect class="${bar.look()}" x="${bar.x()}" y="${bar.y()}" width="${chart.barWidth()}" height="${bar.height()}"><title>${bar.label()}</title></rect>
        @endfor
        <text x="0" y="${Chart.HEIGHT + 17}">${chart.label(0)}</text>
        <text x="${chart.across(chart.days() / 2 + 0.5)}" y="${Chart.HEIGHT + 17}" text-anchor="middle">${chart.label(chart.days() / 2)}</text>
        <text x="100%" y="${Chart.HEIGHT + 17}" text-anchor="end">Today</text>
      </svg>
      <p class="row legend">
        @for(Chart.Series series : chart.series())
          <span class="short"><svg class="swatch" aria-hidden="true"><rect class="${series.look()}" x="0.5" y="0.5" width="11" height="11" rx="2"></rect></svg>${series.name()} <strong>${chart.format().apply(series.total())}</strong></span>
        @endfor
      </p>
      <details class="more legend">
        <summary>As a table</summary>
        <div class="scroll"><table>
          <thead><tr><th>Day (UTC)</th>@for(Chart.Series series : chart.series())<th class="figure">${series.name()}</th>@endfor</tr></thead>
          <tbody>
          @for(int day : chart.busyDays())
            <tr><td class="short">${chart.label(day)}</td>@for(Chart.Series series : chart.series())<td class="figure">${chart.format().apply(series.values().get(day))}</td>@endfor</tr>
          @endfor
          </tbody>
        </table></div>
      </details>
    </div>
  @endif
</section>
