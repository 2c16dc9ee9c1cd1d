@import dev.fixproof.api.dashboard.Exhibit
@import dev.fixproof.api.page.Show
@import java.util.List
@param List<Exhibit> exhibits
@if(!exhibits.isEmpty())
  <div class="stack exhibits">
    @for(Exhibit exhibit : exhibits)
      <figure>
        <figcaption class="caption">${exhibit.caption()}</figcaption>
        <pre tabindex="0">@for(Exhibit.Span span : exhibit.spans())@if(span.marked())<mark>${Show.visibly(span.text())}</mark>@else${Show.visibly(span.text())}@endif@endfor</pre>
      </figure>
    @endfor
  </div>
@endif
