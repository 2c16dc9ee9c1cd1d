@import dev.fixproof.api.page.Show
@import java.time.Instant
@param Instant time
@param String otherwise = "–"
@if(time == null)${otherwise}@else<time datetime="${time.toString()}" title="${Show.moment(time)}">${Show.when(time)}</time>@endif
