@import dev.fixproof.api.dashboard.Badges
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.page.*
@import dev.fixproof.api.webhook.*
@import dev.fixproof.core.json.Words
@param Frame frame
@param Page<Webhook> page
@template.settings.frame(frame = frame, tab = "Webhooks in", content = @`
  <div class="columns">
    <section class="card">
      @if(page.items().isEmpty())
        <div class="empty"><h2>No scanner posts here yet</h2><p>Make a webhook, and give its address and secret to the vendor. Its findings then arrive by themselves.</p></div>
      @else
        <table class="stacks">
          <thead><tr><th>Webhook</th><th>Vendor</th><th>Project</th><th>Made</th></tr></thead>
          <tbody>
          @for(Webhook webhook : page.items())
            <tr>
              <td class="lead"><a href="/settings/webhooks/${webhook.id().toString()}"><strong>${webhook.name()}</strong></a></td>
              <td>${Badges.name(webhook.vendor())}</td>
              <td>${webhook.project()}</td>
              <td class="soft">@template.part.time(webhook.createdAt())</td>
            </tr>
          @endfor
          </tbody>
        </table>
        @template.part.pager(frame, page.next())
      @endif
    </section>
    @template.part.form(frame = frame, action = "/settings/webhooks", look = "card padded stack", content = @`
      <h2>Make a webhook</h2>
      <label>Vendor <select name="vendor">@for(Vendor vendor : Vendor.values())<option value="${Words.of(vendor)}">${Badges.name(vendor)}</option>@endfor</select></label>
      <label>Project <input name="project" required maxlength="100" autocapitalize="none"></label>
      <label>Name <input name="name" maxlength="100" placeholder="Optional" autocomplete="off"></label>
      <label>Branch <input name="branch" placeholder="Optional" autocapitalize="none"></label>
      <label>Secret <input name="secret" placeholder="A random one" autocomplete="off"><small>Enter one only if the vendor chooses it.</small></label>
      <div><button class="primary">Make webhook</button></div>
    `)
  </div>
`)
