@import dev.fixproof.api.dashboard.Check
@import dev.fixproof.api.page.*
@param Check check
@param boolean open
<details class="card decisive" open="${open}">
  <summary>
    <h2>${check.kind().heading()}: ${check.name()} @for(String tag : check.tags())<span class="tag">${tag}</span> @endfor</h2>
    <span class="row">@template.part.badge(check.before(), "state")<span class="soft" aria-hidden="true">→</span><span class="unseen">before the patch, and after it:</span>@template.part.badge(check.after(), "state")</span>
  </summary>
  <div class="padded stack">
    @if(check.kind() == Check.Kind.ATTACK)
      <div class="halves">@template.verification.exhibits(check.sent())@template.verification.exhibits(check.later())</div>
    @else
      @if(!check.notes().isEmpty())<ul class="ticks bad">@for(String note : check.notes())<li>@template.part.icon(Tone.BAD)<span>${note}</span></li>@endfor</ul>@endif
      <div class="halves">@template.verification.exhibits(check.sent())@if(check.kind() == Check.Kind.BENIGN || check.before().tone() == Tone.BAD)@template.verification.exhibits(check.earlier())@endif@template.verification.exhibits(check.later())</div>
    @endif
  </div>
</details>
