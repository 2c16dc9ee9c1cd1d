@import dev.fixproof.api.dashboard.Badges
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.event.*
@import dev.fixproof.api.page.*
@param Frame frame
@param Page<Subscription> page
@template.settings.frame(frame = frame, tab = "Webhooks out", content = @`
  <div class="columns">
    <section class="card">
      @if(page.items().isEmpty())
        <div class="empty"><h2>No address is told of events yet</h2><p>Add one to hear when a proof ends or a verdict changes. Events are signed, and hold nothing held out.</p></div>
      @else
        <table class="stacks">
          <thead><tr><th>Address</th><th>Projects</th><th>State</th></tr></thead>
          <tbody>
          @for(Subscription subscription : page.items())
            <tr>
              <td class="lead"><a href="/settings/subscriptions/${subscription.id().toString()}"><strong>${subscription.url()}</strong></a><small>${subscription.events().isEmpty() ? "Every event" : String.join(", ", subscription.events())}</small></td>
              <td data-label="Projects">${subscription.projects().isEmpty() ? "All" : String.join(", ", subscription.projects())}</td>
              <td>@template.part.badge(Badges.of(subscription))</td>
            </tr>
          @endfor
          </tbody>
        </table>
        @template.part.pager(frame, page.next())
      @endif
    </section>
    @template.part.form(frame = frame, action = "/settings/subscriptions", look = "card padded stack", content = @`
      <h2>Add an address</h2>
      <label>Address <input name="url" type="url" required placeholder="https://hooks.example.com/fixproof"></label>
      <fieldset>
        <legend>Events</legend>
        @for(String event : EventType.words())<label class="check"><input type="checkbox" name="events" value="${event}" checked> <code>${event}</code></label>@endfor
      </fieldset>
      <label>Projects <input name="projects" placeholder="All, or names with commas between"></label>
      <div><button class="primary">Add address</button></div>
    `)
  </div>
`)
