@import dev.fixproof.api.dashboard.*
@param Grid grid
<section class="card checks">
  @for(Grid.Group group : grid.groups())
    <h3 class="check-row"><span>${group.title()}</span><span>Before</span><span>After</span></h3>
    !{int shown = 0;}
    @for(Check check : group.checks())
      <details class="${check.isDecisive() ? "decisive" : null}">
        <summary class="check-row">
          <span>${check.name()} @for(String tag : check.tags())<span class="tag">${tag}</span> @endfor</span>
          <span><span class="unseen">Before: </span>@template.part.badge(check.before(), "state")</span>
          <span><span class="unseen">After: </span>@template.part.badge(check.after(), "state")</span>
        </summary>
        <div class="stack exhibits">
          @for(String note : check.notes())<p>${note}</p>@endfor
          @if(++shown > 100)
            <p class="soft">Its exchange is in the proof's JSON.</p>
          @elseif(check.notes().isEmpty() && check.earlier().isEmpty() && check.later().isEmpty())
            <p class="soft">Nothing more was recorded.</p>
          @else
            @template.verification.exhibits(check.sent())
            @template.verification.exhibits(check.earlier())
            @template.verification.exhibits(check.later())
          @endif
        </div>
      </details>
    @endfor
  @endfor
</section>
