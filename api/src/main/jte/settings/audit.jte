@import dev.fixproof.api.audit.AuditLog
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.page.*
@param Frame frame
@param Page<AuditLog.Entry> page
@template.settings.frame(frame = frame, tab = "Audit log", content = @`
  <form class="filters" action="/settings/audit">
    <label>Action <input name="action" value="${frame.parameter("action")}" placeholder="verdict.set"></label>
    <label class="search">Subject <input name="subject" value="${frame.parameter("subject")}" placeholder="The id of a finding, token or person"></label>
    <button>Show</button>
  </form>
  <section class="card">
    @if(page.items().isEmpty())
      <div class="empty"><h2>No entry matches</h2><p>The action and the subject must match exactly.</p><a class="button" href="/settings/audit">Clear the filters</a></div>
    @else
      <table class="stacks">
        <thead><tr><th>When</th><th>Who</th><th>Action</th><th>Subject</th></tr></thead>
        <tbody>
        @for(AuditLog.Entry entry : page.items())
          <tr>
            <td class="soft short">${Show.moment(entry.createdAt())}</td>
            <td>${entry.actor()}</td>
            <td class="lead"><a class="title" href="${frame.with("action", entry.action())}">${entry.action()}</a><small>${entry.detail()}</small></td>
            <td class="mono"><a href="${frame.with("subject", entry.subject())}">${entry.subject()}</a></td>
          </tr>
        @endfor
        </tbody>
      </table>
      @template.part.pager(frame, page.next())
    @endif
  </section>
`)
