@import dev.fixproof.api.database.Page
@import dev.fixproof.api.page.*
@import dev.fixproof.api.recheck.RecheckRecord
@param Page<RecheckRecord> rechecks
<section class="card" id="rechecks">
  <header><h2>Rechecks</h2><small>The kit, run on each new source of the project</small></header>
  <table class="stacks">
    <thead><tr><th>Result</th><th>Source</th><th>When</th></tr></thead>
    <tbody>
    @for(RecheckRecord recheck : rechecks.items())
      !{Badge result = recheck.result() == null ? Tone.BUSY.saying("Not yet run") : switch (recheck.result()) {
        case STILL_FIXED -> Tone.GOOD.saying("Still fixed");
        case OPEN -> Tone.BAD.saying("Open again");
        case UNKNOWN -> Tone.WARN.saying("Unknown");
      };}
      <tr>
        <td class="lead">@template.part.badge(result)@if(recheck.report() != null)<small>${Show.visibly(recheck.report().summary())}</small>@endif</td>
        <td class="mono short" title="${recheck.sourceDigest()}">${Show.digest(recheck.sourceDigest())}</td>
        <td class="soft">@template.part.time(recheck.createdAt())</td>
      </tr>
    @endfor
    </tbody>
  </table>
  @if(rechecks.next() != null)<footer class="soft">These are the latest. The API lists them all.</footer>@endif
</section>
