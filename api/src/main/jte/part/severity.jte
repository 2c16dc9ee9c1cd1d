@import dev.fixproof.api.page.Show
@import dev.fixproof.core.report.Severity
@param Severity severity
!{int lit = severity == null ? 0 : switch (severity) { case CRITICAL -> 4; case HIGH -> 3; case MEDIUM -> 2; case LOW -> 1; case INFO, UNKNOWN -> 0; };}
<span class="severity ${lit > 2 ? "bad" : lit == 2 ? "warn" : "plain"}"><svg aria-hidden="true">@for(int bar = 0; bar < 4; bar++)<rect class="${bar < lit ? "lit" : null}" x="${4 * bar}" y="${9 - 3 * bar}" width="3" height="${3 + 3 * bar}" rx="1"></rect>@endfor</svg>${severity == null ? "Unrated" : Show.word(severity)}</span>
