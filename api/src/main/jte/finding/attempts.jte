@import dev.fixproof.api.attempt.*
@import dev.fixproof.api.dashboard.Badges
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.page.*
@import dev.fixproof.api.spend.Spend
@import java.util.stream.Collectors
@param Frame frame
@param Page<Attempt> attempts
@param Spend.Total total
<section class="card" id="attempts">
  <header>
    <h2>${total == null ? "Your attempts" : "Attempts"}</h2>
    @if(total != null && total.attempts() > 0)<small>${Show.count(total.attempts(), "attempt")}@if(total.costUsd() != null), ${Show.dollars(total.costUsd())} in all@endif@if(total.sandboxMillis() > 0), ${Show.millis(total.sandboxMillis())} in the sandbox@endif</small>@endif
  </header>
  @if(attempts.items().isEmpty())
    <p class="padded soft">None yet. Each patch, and each fixer that gives up, is listed here with what it cost.</p>
  @else
    <table class="stacks">
      <thead><tr><th>Outcome</th><th>Fixer</th><th class="figure">Tokens in / out</th><th class="figure">Cost</th><th class="figure">Took</th><td></td></tr></thead>
      <tbody>
      @for(Attempt attempt : attempts.items())
        !{Usage usage = attempt.usage();}
        <tr>
          <td class="lead">
            @template.part.badge(Badges.of(attempt))
            <small>@if(attempt.code() != null)${attempt.code()}: ${Show.atMost(Show.text(attempt.message()), 400)}@else${attempt.reasons().stream().map(Show::word).collect(Collectors.joining(", "))}@endif</small>
          </td>
          <td>${attempt.fixer()}<small>@if(usage.model() != null)${usage.model()} · @endif@template.part.time(attempt.createdAt())</small></td>
          <td class="figure" data-label="Tokens">@if(usage.inputTokens() == null && usage.outputTokens() == null)–@else${Show.number(usage.inputTokens())} / ${Show.number(usage.outputTokens())}@endif</td>
          <td class="figure" data-label="Cost">${Show.dollars(usage.costUsd())}</td>
          <td class="figure" data-label="Took">${Show.millis(usage.durationMs())}</td>
          <td class="figure">@if(attempt.verificationId() != null)<a href="/verifications/${attempt.verificationId().toString()}">Proof</a>@endif</td>
        </tr>
      @endfor
      </tbody>
    </table>
    @template.part.pager(frame, attempts.next())
  @endif
</section>
