@import dev.fixproof.api.access.Permission
@import dev.fixproof.api.dashboard.Badges
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.finding.Finding
@import dev.fixproof.api.page.*
@import dev.fixproof.api.verdict.VerdictRecord
@import java.util.List
@param Frame frame
@param Finding finding
@param Page<VerdictRecord> history
!{String action = "/findings/" + finding.id() + "/verdict";}
<section class="card" id="verdict">
  <header><h2>Verdict</h2>@if(history.items().size() > 1)<small>The newest first</small>@endif</header>
  <div class="padded stack">
    @if(history.items().isEmpty())
      <p class="soft" id="history">None yet. A verified patch makes it fixable; a fixer that gives up makes it not fixable.</p>
    @else
      <ol class="timeline" id="history">
        @for(VerdictRecord change : history.items())
          <li class="stack tight">
            <div>@template.part.badge(Badges.verdict(change.verdict(), change.decision()), "state")</div>
            <p class="prose">${change.reason()}</p>
            <small>${change.actor()} · @template.part.time(change.createdAt())@if(change.attemptId() != null && change.verdict() == Finding.Verdict.FIXABLE) · <a href="/verifications?attempt=${change.attemptId().toString()}">its proofs</a>@endif</small>
          </li>
        @endfor
      </ol>
      @if(history.next() != null)<small>Older changes are listed by the API.</small>@endif
    @endif
    @if(frame.may(Permission.DECIDE))
      <details class="more" id="decide">
        <summary>Set the verdict</summary>
        @template.part.form(frame = frame, action = action, content = @`
          <label>Decision <select name="decision" required><option value="">Choose</option>@template.part.options(List.of(Finding.Decision.values()))</select></label>
          <label>Reason <textarea name="reason" rows="2" required maxlength="4000"></textarea></label>
          <div><button class="primary">Set verdict</button></div>
        `)
      </details>
      @if(finding.decision() != null)
        <details class="more" id="withdraw">
          <summary>Withdraw the decision</summary>
          @template.part.form(frame = frame, action = action + "/withdraw", content = @`
            <label>Reason <textarea name="reason" rows="2" required maxlength="4000"></textarea></label>
            <div><button>Withdraw</button></div>
          `)
        </details>
      @endif
    @endif
  </div>
</section>
