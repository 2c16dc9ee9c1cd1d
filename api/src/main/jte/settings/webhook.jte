@import dev.fixproof.api.dashboard.Badges
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.page.*
@import dev.fixproof.api.webhook.*
@import java.time.Instant
@import java.util.List
@param Frame frame
@param Webhook webhook
@param String url
@param Page<Delivery> page
@param String secret = null
!{String here = "/settings/webhooks/" + webhook.id();}
@template.settings.frame(frame = frame, tab = "Webhooks in", content = @`
  @if(secret != null)@template.settings.once("Give the vendor this secret.", "It signs each delivery with it.", secret)@endif
  <section class="card padded stack tight">
    <div class="row apart">
      <h2>${webhook.name()} <small>${Badges.name(webhook.vendor())}, into ${webhook.project()}@if(webhook.branch() != null) on ${webhook.branch()}@endif</small></h2>
      @template.part.action(frame = frame, action = here + "/delete", label = "Delete", look = "danger", confirm = "Delete this webhook and its log? Its findings stay.")
    </div>
    @template.part.secret(url)
    @if(webhook.oldSecretExpiresAt() != null && webhook.oldSecretExpiresAt().isAfter(Instant.now()))<small>The last secret works until ${Show.moment(webhook.oldSecretExpiresAt())}.</small>@endif
    <details class="more">
      <summary>Replace the secret</summary>
      @template.part.form(frame = frame, action = here + "/rotate", content = @`
        <label>New secret <input name="secret" placeholder="A random one" autocomplete="off"><small>The old one works for a day more.</small></label>
        <div><button>Replace</button></div>
      `)
    </details>
  </section>
  <section class="card">
    @template.settings.statuses(frame, here, List.of(Delivery.Status.values()))
    @if(page.items().isEmpty())
      <div class="empty"><p>None. Have the vendor send a test event: a delivery that is refused is listed too, with the reason.</p></div>
    @else
      <table class="stacks">
        <thead><tr><th>Status</th><th>What happened</th><th>Event</th><th>When</th></tr></thead>
        <tbody>
        @for(Delivery delivery : page.items())
          <tr>
            <td>@template.part.badge(Badges.of(delivery))</td>
            <td class="lead">${delivery.detail()}</td>
            <td class="mono">${Show.text(delivery.event())}<small>${delivery.deliveryId()}</small></td>
            <td class="soft">@template.part.time(delivery.createdAt())</td>
          </tr>
        @endfor
        </tbody>
      </table>
      @template.part.pager(frame.at(here), page.next())
    @endif
  </section>
`)
