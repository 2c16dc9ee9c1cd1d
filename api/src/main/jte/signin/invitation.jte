@import dev.fixproof.api.page.Frame
@import dev.fixproof.api.person.SignIn
@import dev.fixproof.core.json.Words
@param Frame frame
@param SignIn.Invited invited
@param String invitation
@param String provider
@template.layout(frame = frame, title = "Join", narrow = true, content = @`
  <div class="stack tight">
    <h1>Join ${invited.tenantName()}</h1>
    <p class="soft">Your role will be ${Words.of(invited.person().role())}.</p>
  </div>
  @template.part.form(frame = frame, action = frame.path(), look = "card padded stack", content = @`
    <label>Email address <input value="${invited.person().email()}" readonly autocomplete="username"></label>
    <label>Choose a password <input name="password" type="password" required minlength="12" autocomplete="new-password" autofocus>
      <small>At least 12 characters. A few unrelated words make a good one.</small></label>
    <button class="primary">Join</button>
  `)
  @if(provider != null)
    <form class="stack" method="post" action="/sign-in/openid">
      <input type="hidden" name="_csrf" value="${frame.csrf()}">
      <input type="hidden" name="invitation" value="${invitation}">
      <button>Join with ${provider} instead</button>
    </form>
  @endif
`)
