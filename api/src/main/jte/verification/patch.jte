@import dev.fixproof.api.dashboard.Listing
@import dev.fixproof.api.page.*
@import dev.fixproof.api.verification.Verification
@import dev.fixproof.core.proof.Proof
@param Verification verification
@param Listing patch
!{Proof.PatchFacts change = verification.result() == null ? null : verification.result().change();}
<section class="card" id="patch">
  <header>
    <h2>The patch @if(change != null && !change.files().isEmpty())<small>changes ${Show.count(change.files().size(), "file")}</small>@endif</h2>
    <a href="/verifications/${verification.id().toString()}/patch">Download</a>
  </header>
  @if(change != null && (change.refusal() != null || !change.suppressions().isEmpty() || !change.repairs().isEmpty()))
    <ul class="ticks padded">
      @if(change.refusal() != null)<li class="bad">@template.part.icon(Tone.BAD)<span class="prose">It does not apply: ${change.refusal()}</span></li>@endif
      @for(String marker : change.suppressions())<li class="bad">@template.part.icon(Tone.BAD)<span>It silences a scanner: ${marker}</span></li>@endfor
      @for(String repair : change.repairs())<li class="info">@template.part.icon(Tone.INFO)<span>Its form was repaired: ${repair}</span></li>@endfor
    </ul>
  @endif
  @template.part.listing(patch)
  @if(patch.cut())
    <footer class="warn"><p class="callout">@template.part.icon(Tone.WARN)<span>Only its start is shown. Download it to review the rest.@if(change != null) It changes ${Show.atMost(String.join(", ", change.files()), 2000)}.@endif</span></p></footer>
  @endif
</section>
