@import dev.fixproof.api.index.*
@param Rate rate
@param String label
<td class="figure" data-label="${label}"><strong>${Captions.percent(rate)}</strong>@if(rate != null)<small>${Captions.counts(rate)}</small><small>${Captions.interval(rate)}</small>@endif</td>
