@import dev.fixproof.api.access.Role
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.index.*
@import dev.fixproof.api.page.*
@param Frame frame
@param Edition edition
@param Page<Standing> page
!{String here = "/index/editions/" + edition.cover().id();}
!{boolean isFixer = frame.caller().role() == Role.FIXER;}
@template.layout(frame = frame, title = edition.cover().title(), section = "Fixer Index", content = @`
  <div class="row apart">
    <div class="stack tight">
      <p class="crumbs"><a href="/index/editions">Editions</a></p>
      <h1>${edition.cover().title()}</h1>
      <p class="soft">${Captions.scope(edition.cover().scope())} · frozen ${Show.moment(edition.cover().createdAt())}@if(isFixer) · your part alone@endif</p>
    </div>
    <span class="row"><a class="button" href="${here}/export?format=html">Save as HTML</a><a class="button" href="${here}/export?format=csv">Save as CSV</a></span>
  </div>
  @template.index.standings(page.items(), edition.cover().scope())
  @template.part.pager(frame, page.next())
  @template.index.replies(edition)
  @if(isFixer && edition.replies().size() < Editions.MOST_REPLIES)
    @template.part.form(frame = frame, action = here + "/replies", look = "card padded stack", content = @`
      <label>Your reply <textarea name="text" rows="4" required maxlength="${Editions.LONGEST_REPLY}"></textarea><small>It goes with every copy of this edition, as you wrote it. Nobody can change or remove it.</small></label>
      <div><button class="primary">Attach the reply</button></div>
    `)
  @endif
`)
