@import dev.fixproof.api.page.Frame
@param Frame frame
@param String url
@template.layout(frame = frame, title = "Single sign-on", narrow = true, content = @`
  <section class="card empty">
    <h1>Taking you to your identity provider</h1>
    <a class="button" href="${url}">Continue</a>
  </section>
`)
