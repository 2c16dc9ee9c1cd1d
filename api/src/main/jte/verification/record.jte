@import dev.fixproof.api.page.*
@import dev.fixproof.api.verification.Verification
@import dev.fixproof.core.proof.*
@import dev.fixproof.core.sandbox.Isolation
@param Frame frame
@param Verification verification
!{Proof proof = verification.proof();}
!{String here = "/verifications/" + verification.id();}
@if(proof != null && proof.isolation() != null)
  <section class="card" id="isolation">
    <header><h2>Isolation</h2><small>Read back from ${proof.isolation().engine()}</small></header>
    <ul class="ticks padded halves">
      @for(Isolation.Part part : proof.isolation().parts())
        <li class="${part.confirmed() ? "good" : "bad"}">@template.part.icon(part.confirmed() ? Tone.GOOD : Tone.BAD)<span>${part.name()}<span class="${part.confirmed() ? "unseen" : null}">: ${part.confirmed() ? "confirmed" : "not confirmed"}</span><small>${part.detail()}</small></span></li>
      @endfor
    </ul>
    @if(proof.evidence() != null && proof.evidence().mode() == Evidence.Mode.LIBRARY)
      <footer class="soft">Library mode: the code under test ran beside the kit's scripts, and could read them.</footer>
    @endif
  </section>
@endif
<section class="card">
  <header><h2>What was run</h2><span class="row">
    @if(verification.hasEnded() && verification.outcome() != Outcome.ERROR)
      <a href="${here}/attestation">Attestation</a>
      @if(proof != null)<a href="${here}/bundle">Replay bundle</a>@endif
    @endif
    <a href="${here}/json">JSON</a>
  </span></header>
  <dl class="padded facts">
    <dt>Source</dt><dd class="mono" title="${verification.sourceDigest()}">${Show.digest(verification.sourceDigest())}</dd>
    <dt>Kit</dt><dd class="mono" title="${verification.kitDigest()}">${Show.digest(verification.kitDigest())}</dd>
    @if(proof != null)
      <dt>Patch</dt><dd class="mono" title="${proof.subject().patch()}">${Show.digest(proof.subject().patch())}</dd>
      @for(var image : proof.subject().images().entrySet())<dt>${image.getKey()}</dt><dd class="mono" title="${image.getValue()}">${Show.digest(image.getValue())}</dd>@endfor
      @if(proof.subject().kitDraftedBy() != null)<dt>Checks drafted by</dt><dd>${proof.subject().kitDraftedBy()}</dd>@endif
      <dt>Fixproof</dt><dd>${proof.subject().version()}</dd>
    @endif
    @if(verification.hasEnded())<dt>Ended</dt><dd>${Show.moment(verification.endedAt())}</dd>@endif
  </dl>
</section>
