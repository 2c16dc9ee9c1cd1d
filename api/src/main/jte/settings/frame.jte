@import dev.fixproof.api.page.Frame
@import gg.jte.Content
@param Frame frame
@param String tab
@param Content content
@template.layout(frame = frame, title = tab, section = "Settings", content = @`
  <h1>Settings</h1>
  <nav class="tabs" aria-label="Settings">
    @template.part.tab("People", "/settings/people", tab)
    @template.part.tab("Tokens", "/settings/tokens", tab)
    @template.part.tab("Webhooks in", "/settings/webhooks", tab)
    @template.part.tab("Webhooks out", "/settings/subscriptions", tab)
    @template.part.tab("Audit log", "/settings/audit", tab)
  </nav>
  ${content}
`)
