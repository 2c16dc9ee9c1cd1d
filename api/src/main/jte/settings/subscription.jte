@import dev.fixproof.api.dashboard.Badges
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.event.*
@import dev.fixproof.api.page.*
@import java.util.List
@param Frame frame
@param Subscription subscription
@param Page<Delivery> page
@param String secret = null
!{String here = "/settings/subscriptions/" + subscription.id();}
@template.settings.frame(frame = frame, tab = "Webhooks out", content = @`
  @if(secret != null)@template.settings.once("Give the receiver this secret.", "It checks each event's signature with it.", secret)@endif
  <section class="card padded stack tight">
    <div class="row"><h2>${subscription.url()}</h2>@template.part.badge(Badges.of(subscription))</div>
    <p class="soft">${subscription.events().isEmpty() ? "Every event" : String.join(", ", subscription.events())}, of ${subscription.projects().isEmpty() ? "all projects" : String.join(", ", subscription.projects())}</p>
    <div class="row">
      @template.part.action(frame = frame, action = here + "/ping", label = "Send a test event")
      @template.part.action(frame = frame, action = here + "/enabled?enabled=" + !subscription.enabled(), label = subscription.enabled() ? "Pause" : "Resume")
      @template.part.action(frame = frame, action = here + "/rotate", label = "Replace the secret", confirm = "Replace the secret? For a day, events are signed with the old one too.")
      @template.part.action(frame = frame, action = here + "/delete", label = "Delete", look = "danger", confirm = "Delete this webhook and its log?")
    </div>
  </section>
  <section class="card">
    @template.settings.statuses(frame, here, List.of(Delivery.Status.values()))
    @if(page.items().isEmpty())
      <div class="empty"><p>None. Send a test event to see whether the address answers.</p></div>
    @else
      <table class="stacks">
        <thead><tr><th>Status</th><th>Event</th><th>Last answer</th><th>When</th><td></td></tr></thead>
        <tbody>
        @for(Delivery delivery : page.items())
          <tr>
            <td>@template.part.badge(Badges.of(delivery))</td>
            <td class="lead"><details class="more"><summary>${delivery.type()}</summary><pre tabindex="0">${delivery.payload().toPrettyString()}</pre></details></td>
            <td>${delivery.problem() != null ? delivery.problem() : delivery.responseStatus() != null ? "Status " + delivery.responseStatus() : "None yet"}
              <small>${delivery.tries()} ${delivery.tries() == 1 ? "try" : "tries"}@if(delivery.nextTryAt() != null), the next at ${Show.moment(delivery.nextTryAt())}@endif</small></td>
            <td class="soft">@template.part.time(delivery.createdAt())</td>
            <td class="actions">@if(delivery.status() != Delivery.Status.PENDING)@template.part.action(frame = frame, action = here + "/redeliver?delivery=" + delivery.id(), label = "Send again")@endif</td>
          </tr>
        @endfor
        </tbody>
      </table>
      @template.part.pager(frame.at(here), page.next())
    @endif
  </section>
`)
