@import dev.fixproof.api.page.Badge
@import dev.fixproof.core.json.Words
@param Badge badge
@param String look = "badge"
<span class="${look} ${Words.of(badge.tone())}">@template.part.icon(badge.tone())${badge.label()}</span>
