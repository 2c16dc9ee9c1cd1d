@import dev.fixproof.api.access.Role
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.page.*
@import dev.fixproof.api.token.Tokens
@import java.time.Instant
@param Frame frame
@param Page<Tokens.Summary> page
@param Tokens.Issued issued = null
@template.settings.frame(frame = frame, tab = "Tokens", content = @`
  @if(issued != null)@template.settings.once("The token " + issued.summary().name() + " is ready.", "Set it as FIXPROOF_TOKEN.", issued.token())@endif
  <div class="columns">
    <section class="card">
      <table class="stacks">
        <thead><tr><th>Token</th><th>Access</th><th>State</th><th>Expires</th><td></td></tr></thead>
        <tbody>
        @for(Tokens.Summary token : page.items())
          !{boolean expired = token.expiresAt() != null && token.expiresAt().isBefore(Instant.now());}
          !{boolean isSelf = token.id().equals(frame.caller().id());}
          <tr>
            <td class="lead"><strong>${token.name()}</strong> @if(isSelf)<span class="tag short">this session</span>@endif<small>Issued @template.part.time(token.createdAt())</small></td>
            <td>${Show.word(token.role())}<span class="soft">, ${token.projects().isEmpty() ? "all projects" : String.join(", ", token.projects())}</span></td>
            <td>@template.part.badge(badge = token.revokedAt() != null ? Tone.PLAIN.saying("Revoked") : expired ? Tone.PLAIN.saying("Expired") : Tone.GOOD.saying("Active"))</td>
            <td class="soft short" data-label="Expires">@template.part.time(token.expiresAt(), "never")</td>
            <td class="actions">@if(token.revokedAt() == null && !expired)@template.part.action(frame = frame, action = "/settings/tokens/" + token.id() + "/revoke", label = "Revoke", look = "danger", confirm = "Revoke " + token.name() + "? " + (isSelf ? "This session ends with it." : "Whatever uses it stops working."))@endif</td>
          </tr>
        @endfor
        </tbody>
      </table>
      @template.part.pager(frame, page.next())
    </section>
    @template.part.form(frame = frame, action = "/settings/tokens", look = "card padded stack", content = @`
      <h2>Issue a token</h2>
      <label>Name <input name="name" required maxlength="100" autocomplete="off"><small>A fixer's attempts carry it.</small></label>
      <label>Role <select name="role">@template.part.options(Role.ofTenants(), "viewer")</select>@template.settings.roles()<small>A <strong>scanner</strong> only posts findings.</small></label>
      <label>Projects <input name="projects" placeholder="All, or names with commas between"></label>
      <label>Expires <select name="days"><option value="30">In 30 days</option><option value="90" selected>In 90 days</option><option value="365">In a year</option><option value="">Never</option></select></label>
      <div><button class="primary">Issue token</button></div>
    `)
  </div>
`)
