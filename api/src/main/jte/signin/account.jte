@import dev.fixproof.api.page.*
@param Frame frame
@template.layout(frame = frame, title = "Your account", narrow = true, content = @`
  <div class="row apart">
    <h1>Your account</h1>
    @template.part.action(frame = frame, action = "/sign-out", label = "Sign out")
  </div>
  <dl class="card padded facts">
    <dt>${frame.signedIn().isPerson() ? "Address" : "Token"}</dt><dd>${frame.caller().name()}</dd>
    <dt>Tenant</dt><dd>${frame.signedIn().tenantName()}</dd>
    <dt>Role</dt><dd>${Show.word(frame.caller().role())}</dd>
    <dt>Projects</dt><dd>${frame.caller().projects().isEmpty() ? "All" : String.join(", ", frame.caller().projects())}</dd>
  </dl>
  @if(frame.signedIn().isPerson())
    @template.part.form(frame = frame, action = "/account/password", look = "card padded stack", content = @`
      <h2>Change your password</h2>
      <label>Current password <input name="current" type="password" required autocomplete="current-password"></label>
      <label>New password <input name="password" type="password" required minlength="12" autocomplete="new-password"><small>At least 12 characters.</small></label>
      <button>Change password</button>
    `)
  @else
    <p class="soft">You came by a sign-in link, and act as its token. For an account with a password, an admin invites you under Settings.</p>
  @endif
`)
