@import dev.fixproof.api.database.Page
@import dev.fixproof.api.page.*
@import dev.fixproof.api.person.*
@import dev.fixproof.core.json.Words
@import java.time.Instant
@param Frame frame
@param Page<Person> page
@param String signIn
@param People.Invitation invitation = null
@template.settings.frame(frame = frame, tab = "People", content = @`
  @if(invitation != null)@template.settings.once("Send this link to " + invitation.person().email() + ".", "It works once, within 7 days.", invitation.url())@endif
  <div class="columns">
    <section class="card">
      @if(page.items().isEmpty())
        <div class="empty"><h2>Nobody has an account yet</h2><p>Invite yourself as an admin first, then your team. You get a link to pass on; Fixproof sends no mail.</p></div>
      @else
        <table class="stacks">
          <thead><tr><th>Person</th><th>Access</th><td></td></tr></thead>
          <tbody>
          @for(Person person : page.items())
            !{String action = "/settings/people/" + person.id();}
            !{boolean isSelf = person.id().equals(frame.caller().id());}
            <tr>
              <td class="lead">
                <strong>${person.email()}</strong> @if(isSelf)<span class="tag">you</span>@endif
                @if(person.invitationExpiresAt() != null)<span class="tag short">${person.invitationExpiresAt().isAfter(Instant.now()) ? "link outstanding" : "link expired"}</span>@endif
                <small>@if(person.signedInAt() == null)Has never signed in@else Signed in @template.part.time(person.signedInAt())@endif</small>
              </td>
              <td>
                ${Show.word(person.role())}<span class="soft">, ${person.projects().isEmpty() ? "all projects" : String.join(", ", person.projects())}</span>
                @if(!isSelf)
                  <details class="more">
                    <summary>Change</summary>
                    @template.part.form(frame = frame, action = action, content = @`
                      <label>Role <select name="role">@template.part.options(People.ROLES, Words.of(person.role()))</select></label>
                      <label>Projects <input name="projects" value="${String.join(", ", person.projects())}" placeholder="All"></label>
                      <div><button>Save</button></div>
                    `)
                  </details>
                @endif
              </td>
              <td class="actions"><div class="row">
                @template.part.action(frame = frame, action = action + "/invitation", label = "New link")
                @if(!isSelf)@template.part.action(frame = frame, action = action + "/remove", label = "Remove", look = "danger", confirm = "Remove " + person.email() + ", and sign them out?")@endif
              </div></td>
            </tr>
          @endfor
          </tbody>
        </table>
        @template.part.pager(frame.at("/settings/people"), page.next())
      @endif
    </section>
    <div class="stack">
      @template.part.form(frame = frame, action = "/settings/people", look = "card padded stack", content = @`
        <h2>Invite a person</h2>
        <label>Email address <input name="email" inputmode="email" required maxlength="254" autocomplete="off" autocapitalize="none"></label>
        <label>Role <select name="role">@template.part.options(People.ROLES)</select>@template.settings.roles()</label>
        <label>Projects <input name="projects" placeholder="All, or names with commas between"></label>
        <div><button class="primary">Make an invitation link</button></div>
      `)
      <section class="card padded stack tight"><h2>Your sign-in page</h2><small>It has this tenant's id filled in.</small>@template.part.secret(signIn)</section>
    </div>
  </div>
`)
