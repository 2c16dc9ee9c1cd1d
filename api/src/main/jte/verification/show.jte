@import dev.fixproof.api.access.Permission
@import dev.fixproof.api.dashboard.*
@import dev.fixproof.api.finding.Finding
@import dev.fixproof.api.page.*
@import dev.fixproof.api.verification.Verification
@import dev.fixproof.core.json.Words
@import dev.fixproof.core.proof.*
@param Frame frame
@param Verification verification
@param Finding finding
@param Grid grid
@param Listing patch
!{Proof proof = verification.proof();}
!{Badge outcome = Badges.of(verification);}
!{String here = "/verifications/" + verification.id();}
@template.layout(frame = frame, title = outcome.label() + ": " + finding.title(), section = "Verifications", content = @`
  <div class="row apart">
    <p class="crumbs"><a href="/findings?project=${Show.inUrl(finding.project())}">${finding.project()}</a> / <a href="/findings/${finding.id().toString()}">${Show.atMost(finding.title(), 140)}</a></p>
    @if(!verification.hasEnded() && frame.may(Permission.FIX))
      @template.part.action(frame = frame, action = here + "/cancel", label = "Cancel")
    @elseif(verification.hasEnded() && frame.may(Permission.ENGINEER))
      @template.part.action(frame = frame, action = here + "/rerun", label = "Run again")
    @endif
  </div>

  <section class="outcome ${Words.of(outcome.tone())}">
    @template.part.icon(outcome.tone())
    @if(verification.hasEnded())
      <div class="stack tight">
        <h1>${outcome.label()}</h1>
        <p class="why">${proof != null ? proof.summary() : verification.result().summary()}</p>
        @if(proof != null)
          @for(Proof.Explanation also : proof.explanations())@if(!also.text().equals(proof.summary()))<p>Also: ${also.text()}</p>@endif@endfor
        @endif
        <p class="row soft">
          <span>Patch by <strong>${verification.fixer()}</strong>, @template.part.time(verification.createdAt()) · ${Show.millis(verification.sandboxMillis())} in the sandbox</span>
          @for(Reason reason : verification.reasons())<code class="tag">${Words.of(reason)}</code>@endfor
          @if(verification.result().error() != null)<code class="tag">${Words.of(verification.result().error().cause())}</code>@else<code class="tag">trust: ${Words.of(verification.trust())}</code>@endif
          @if(verification.result().method() == Proof.Method.LOCKFILE)<code class="tag">method: lockfile</code>@endif
        </p>
      </div>
    @else
      <div class="stack tight" id="progress" role="status" hx-get="${here}/progress" hx-trigger="every 600ms" hx-sync="this:drop">@template.verification.progress(verification)</div>
    @endif
  </section>
  @if(!verification.hasEnded())<noscript><p class="soft">Reload this page to see how far the proof is.</p></noscript>@endif

  @if(!verification.sourceDigest().equals(finding.sourceDigest()) || !verification.kitDigest().equals(finding.kitDigest()))
    <p class="callout warn">@template.part.icon(Tone.WARN)<span>The finding's source or kit has been replaced since, so this outcome no longer bears on its verdict. See <a href="/verifications?attempt=${verification.attemptId().toString()}">every proof of this patch</a>.</span></p>
  @endif

  @if(verification.outcome() == Outcome.VERIFIED && verification.result().method() == Proof.Method.LOCKFILE)
    <p class="callout info">@template.part.icon(Tone.INFO)<span>This rests on version numbers, which shows less than a replay. Add an attack to the kit to prove that the hole itself is closed.</span></p>
  @endif
  @if(verification.hasEnded() && verification.result().dependency() != null)@template.verification.dependency(verification.result().dependency())@endif

  @if(grid != null)
    <dl class="card tally">
      @for(Grid.Group group : grid.groups())<div><dt>${group.title()}</dt><dd>@template.part.badge(group.tally(), "state")</dd></div>@endfor
      @if(proof.isolation() != null)<div><dt>Isolation</dt><dd>@template.part.badge(proof.isolation().holds() ? Tone.GOOD.saying("Confirmed") : Tone.BAD.saying("Not confirmed"), "state")</dd></div>@endif
    </dl>
    !{int told = 0;}
    @for(Check check : grid.decisive())@template.verification.decisive(check = check, open = told++ == 0)@endfor
    <div class="columns even">
      @template.verification.grid(grid)
      <div class="stack">
        @template.verification.patch(verification, patch)
        @template.verification.record(frame, verification)
      </div>
    </div>
    @if(verification.outcome() == Outcome.VERIFIED)<p class="soft">A proof is a sample of attacks and checks. A patch written to hide a back door can pass any test, so read it before you merge.</p>@endif
  @else
    <div class="columns">
      <div class="stack">
        @if(verification.hasEnded() && verification.result().buildLog() != null && !verification.result().buildLog().isBlank())
          <section class="card"><header><h2>Build output</h2></header><div class="padded"><pre tabindex="0">${Show.visibly(Show.uncoloured(verification.result().buildLog()))}</pre></div></section>
        @endif
        @template.verification.patch(verification, patch)
      </div>
      <div class="stack">
        @template.verification.record(frame, verification)
        @if(verification.hasEnded())
          <p class="soft">${proof == null ? "The checks and their answers are held out. Admins and engineers see them." : "There are no checks to show: no code was run, or the evidence is past the time for which it is kept."}</p>
        @endif
      </div>
    </div>
  @endif
`)
