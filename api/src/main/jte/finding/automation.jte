@import dev.fixproof.api.access.Permission
@import dev.fixproof.api.autofix.Autofix
@import dev.fixproof.api.dashboard.Badges
@import dev.fixproof.api.finding.Finding
@import dev.fixproof.api.github.PullRequest
@import dev.fixproof.api.kitcheck.KitCheck
@import dev.fixproof.api.page.*
@import dev.fixproof.core.proof.Proof
@param Frame frame
@param Finding finding
@param KitCheck check
@param Autofix autofix
@param PullRequest pullRequest
@param String model
!{String here = "/findings/" + finding.id();}
!{boolean checking = check != null && !check.hasEnded();}
!{boolean fixing = autofix != null && !autofix.hasEnded();}
<%-- While either runs, this card and what it changes are taken from the page anew. Forms are left as they are. --%>
<section class="card" id="automation" hx-get="${checking || fixing ? frame.with("cursor", frame.query().get("cursor")) : null}" hx-trigger="${checking || fixing ? "every 1s" : null}"
         hx-select="#automation" hx-select-oob="#attempts,#state,#history" hx-swap="outerHTML" hx-sync="this:drop">
  <header><h2>Confirm and fix</h2></header>
  <div class="padded stack">
    @if(frame.may(Permission.READ_KITS))
      <div class="stack tight">
        <div class="row apart">
          @template.part.badge(Badges.of(check), "state")
          @if(!checking)@template.part.action(frame = frame, action = here + "/confirm", label = check == null ? "Confirm" : "Confirm again")@endif
        </div>
        @if(check == null)
          <small>Runs the kit on the unpatched code, to show that the hole is real before anyone spends on it.</small>
        @elseif(check.error() != null)
          <p>${check.error().message()}</p>
        @elseif(check.result() != null)
          <p>${check.result().summary()}</p>
          @if(!check.kitDigest().equals(finding.kitDigest()) || !check.sourceDigest().equals(finding.sourceDigest()))<p class="callout warn">@template.part.icon(Tone.WARN)<span>That was an earlier source or kit.</span></p>@endif
          <ul class="ticks">
            @for(Proof.Explanation gap : check.result().missing())<li class="bad">@template.part.icon(Tone.BAD)<span>${gap.text()}</span></li>@endfor
            @for(String warning : check.result().warnings())<li class="warn">@template.part.icon(Tone.WARN)<span>${warning}</span></li>@endfor
          </ul>
          <small>The kit is ${Show.word(check.result().grade()).toLowerCase(java.util.Locale.ROOT)} · @template.part.time(check.createdAt())</small>
        @endif
      </div>
    @endif
    <div class="stack tight">
      <div class="row apart">
        @template.part.badge(Badges.of(autofix), "state")
        @if(frame.may(Permission.ENGINEER) && fixing)
          @template.part.action(frame = frame, action = "/autofixes/" + autofix.id() + "/cancel", label = "Stop")
        @elseif(frame.may(Permission.ENGINEER) && model != null)
          @template.part.action(frame = frame, action = here + "/autofix", label = "Autofix")
        @endif
      </div>
      @if(autofix != null)
        @if(autofix.message() != null)<p class="prose">${autofix.message()}</p>@endif
        <small>${autofix.attempts()} of ${Show.count(autofix.maxAttempts(), "attempt")} · started by ${autofix.startedBy()}, @template.part.time(autofix.createdAt())@if(autofix.verificationId() != null) · <a href="/verifications/${autofix.verificationId().toString()}">latest proof</a>@endif</small>
      @elseif(model == null)
        <small>No model is configured. An admin sets one with <code>PUT /api/v1/model</code>.</small>
      @else
        <small>${model} writes patches from the fixer's view, and each is proven like any other.</small>
      @endif
    </div>
    @if(pullRequest != null)
      <div class="stack tight">
        <div class="row apart">
          @template.part.badge(Badges.of(pullRequest), "state")
          @if(pullRequest.url() != null && pullRequest.url().matches("https?://.*"))<a href="${pullRequest.url()}">${pullRequest.repository()} #${pullRequest.number()}</a>@endif
        </div>
        @if(pullRequest.message() != null)<p class="prose">${pullRequest.message()}</p>@endif
      </div>
    @endif
  </div>
</section>
