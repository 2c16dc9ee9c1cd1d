@import dev.fixproof.api.dashboard.Check
@import dev.fixproof.api.page.*
@param Check check
!{boolean isAttack = check.before().tone() == Tone.INFO || check.after().label().equals("Fired");}
<section class="card decisive">
  <header>
    <h2>${isAttack ? "The attack" : check.sent().isEmpty() ? "What went wrong" : "What changed"}: ${check.name()} @for(String tag : check.tags())<span class="tag">${tag}</span> @endfor</h2>
    <span class="row">@template.part.badge(check.before(), "state")<span class="soft" aria-label="then, after the patch">→</span>@template.part.badge(check.after(), "state")</span>
  </header>
  <div class="padded stack">
    @if(isAttack)
      <div class="halves">@template.verification.exhibits(check.sent())@template.verification.exhibits(check.later())</div>
    @else
      @if(!check.notes().isEmpty())<ul class="ticks bad">@for(String note : check.notes())<li>@template.part.icon(Tone.BAD)<span>${note}</span></li>@endfor</ul>@endif
      @template.verification.exhibits(check.sent())
      <div class="halves">@template.verification.exhibits(check.earlier())@template.verification.exhibits(check.later())</div>
    @endif
  </div>
</section>
