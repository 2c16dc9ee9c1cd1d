@import dev.fixproof.api.page.Frame
@param Frame frame
@template.layout(frame = frame, title = "Sign in by link", narrow = true, content = @`
  <h1>Sign in by link</h1>
  @template.part.form(frame = frame, action = frame.path(), look = "card padded stack", content = @`
    <p>This link signs you in once, as the token that made it. Go on only if you know who that is.</p>
    <button class="primary">Sign in</button>
  `)
`)
