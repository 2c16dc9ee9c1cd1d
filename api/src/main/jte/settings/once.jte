@import dev.fixproof.api.page.Tone
@param String heading
@param String advice
@param String secret
<section class="callout good" role="status">
  @template.part.icon(Tone.GOOD)
  <div class="stack tight"><p><strong>${heading}</strong> ${advice} It is shown only now.</p>@template.part.secret(secret)</div>
</section>
