@import dev.fixproof.api.page.Tone
@param String detail
<p class="callout bad">@template.part.icon(Tone.BAD)<span class="prose">${detail}</span></p>
