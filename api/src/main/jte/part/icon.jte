@import dev.fixproof.api.page.Tone
@param Tone tone
<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><circle cx="8" cy="8" r="6.8"></circle><path d="${tone.glyph()}"></path></svg>
