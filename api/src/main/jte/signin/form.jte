@import dev.fixproof.api.page.Frame
@param Frame frame
@param String tenant
@param String provider
@template.layout(frame = frame, title = "Sign in", narrow = true, content = @`
  <h1>Sign in</h1>
  @template.part.form(frame = frame, action = "/sign-in", look = "card padded stack", content = @`
    <input type="hidden" name="next" value="${frame.parameter("next")}">
    <label>Tenant <input name="tenant" value="${tenant}" required autocomplete="organization" autocapitalize="none" placeholder="Its name or id" autofocus="${tenant.isEmpty()}"></label>
    <label>Email address <input name="email" inputmode="email" required autocomplete="username" autocapitalize="none" autofocus="${!tenant.isEmpty()}"></label>
    <label>Password <input name="password" type="password" required autocomplete="current-password"></label>
    <button class="primary">Sign in</button>
  `)
  @if(provider != null)
    <form class="card padded stack" method="post" action="/sign-in/openid">
      <input type="hidden" name="_csrf" value="${frame.csrf()}">
      <input type="hidden" name="next" value="${frame.parameter("next")}">
      <label>Tenant <input name="tenant" value="${tenant}" required autocomplete="organization" autocapitalize="none" placeholder="Its name or id"></label>
      <button>Continue with ${provider}</button>
    </form>
  @endif
  <p class="soft">New here, or lost your password? Ask an admin for a link. If you hold a token, <code class="short">fixproof sign-in</code> prints one.</p>
`)
