@import dev.fixproof.api.index.*
@import java.util.List
@param List<Standing> rows
@param IndexQuery scope
!{List<Standing> blind = rows.stream().filter(row -> row.figures().attempts() > 0 || !Captions.keptApart(row.figures()).isEmpty()).toList();}
!{List<Standing> sighted = rows.stream().filter(row -> row.authorCouldReadKit() != null).toList();}
<section class="card" id="blind">
  <header><h2>Attempts made without sight of the kit</h2><small>The surest record first</small></header>
  @if(blind.isEmpty())
    <p class="padded soft">None: an admin or engineer posted each attempt below. To be ranked here, a fixer posts its patches with a token of its own, with the role fixer.</p>
  @else
    @template.index.table(rows = blind, scope = scope, sighted = false)
  @endif
</section>
@if(!sighted.isEmpty())
  <section class="card" id="sighted">
    <header><h2>Kept apart: the author could read the kit</h2><small>Posted by an admin or engineer, so no attack was held out</small></header>
    @template.index.table(rows = sighted, scope = scope, sighted = true)
  </section>
@endif
<p class="legend">Rates come with their 95% Wilson interval; where two overlap widely, the order says little. Insufficient evidence and giving up count as attempts.
  Alerts are counted where a scanner reported one before the patch, and the gap is closed less verified among those same attempts.</p>
