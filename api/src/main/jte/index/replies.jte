@import dev.fixproof.api.index.Edition
@import dev.fixproof.api.page.Show
@param Edition edition
<section class="card" id="replies">
  <header><h2>The fixers' replies</h2><small>Unedited</small></header>
  @if(edition.replies().isEmpty())
    <p class="padded soft">None so far. A fixer replies with its own token.</p>
  @else
    <div class="padded"><ul class="timeline">
      @for(Edition.Reply reply : edition.replies())
        <li><p><strong><bdi>${reply.fixer()}</bdi></strong> <small>${Show.moment(reply.createdAt())}</small></p><p class="verbatim" dir="auto">${reply.text()}</p></li>
      @endfor
    </ul></div>
  @endif
</section>
