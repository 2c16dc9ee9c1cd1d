@import dev.fixproof.api.dashboard.Listing
@import dev.fixproof.api.finding.Finding
@import dev.fixproof.api.page.Show
@param Finding finding
@param Listing code = null
@param String otherwise = "The source has no such file or line."
@if(code != null)
  @template.part.listing(code, false)
@elseif(finding.snippet() != null)
  <div class="padded"><pre tabindex="0">${Show.visibly(finding.snippet())}</pre></div>
@else
  <p class="padded soft">${otherwise}</p>
@endif
