@import dev.fixproof.api.access.Permission
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.index.*
@import dev.fixproof.api.page.*
@param Frame frame
@param Page<Edition.Cover> page
@template.layout(frame = frame, title = "Editions", section = "Fixer Index", content = @`
  <h1>Fixer Index</h1>
  @template.index.tabs(frame, "Editions")
  <section class="card">
    @if(page.items().isEmpty())
      <div class="empty">
        <h2>No edition yet</h2>
        <p>An edition is the Index as it stood when an admin froze it. ${frame.may(Permission.READ_RESULTS) ? "Its fixers may reply, and it can be saved as HTML or CSV." : "Once one has a row for you, you can read that row here and reply."}</p>
        @if(frame.may(Permission.ADMINISTER))<a class="button" href="/index">Choose what to freeze</a>@endif
      </div>
    @else
      <table class="stacks">
        <thead><tr><th>Edition</th><th>Covers</th><th>Frozen</th></tr></thead>
        <tbody>
        @for(Edition.Cover cover : page.items())
          <tr>
            <td class="lead"><a class="title" href="/index/editions/${cover.id().toString()}">${cover.title()}</a></td>
            <td>${Captions.scope(cover.scope())}</td>
            <td class="soft">@template.part.time(cover.createdAt())</td>
          </tr>
        @endfor
        </tbody>
      </table>
      @template.part.pager(frame, page.next())
    @endif
  </section>
`)
