@import dev.fixproof.api.dashboard.Chart
@import dev.fixproof.api.index.*
@param Rate rate
@param String label
@param String look
@param int y
@if(rate != null)
  <g class="${look.split(" ")[0]}">
    <title>${label}: ${Captions.percent(rate)} (${Captions.interval(rate)})</title>
    <rect x="${Chart.share(rate.low(), 1)}" y="${y - 1}" width="${Chart.share(rate.high() - rate.low(), 1)}" height="2"></rect>
    <rect class="${look}" x="${Chart.share(rate.rate(), 1)}" y="${y - 5}" width="10" height="10" rx="5" transform="translate(-5)"></rect>
  </g>
@endif
