@import dev.fixproof.api.access.Permission
@import dev.fixproof.api.page.Frame
@param Frame frame
<div class="empty">
  <h2>No findings yet</h2>
  @if(frame.may(Permission.POST_FINDINGS))
    <p>Import a scanner's report, or prove a patch through this service. Both need <code>FIXPROOF_URL</code> and <code>FIXPROOF_TOKEN</code> set.</p>
    <pre>fixproof import report.sarif --project shop
fixproof verify --source src --kit kit --patch fix.diff</pre>
    @if(frame.may(Permission.ADMINISTER))<a class="button primary" href="/settings/tokens">Issue a token</a>@endif
  @else
    <p>They appear here once an engineer or a scanner posts some to a project that you may see.</p>
  @endif
</div>
