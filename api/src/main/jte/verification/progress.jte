@import dev.fixproof.api.page.*
@import dev.fixproof.api.verification.Verification
@import dev.fixproof.core.proof.Progress
@param Verification verification
!{Verification.Steps steps = verification.progress();}
<h1>${verification.status() == Verification.Status.QUEUED ? "Waiting for a sandbox" : "Proving"}</h1>
<dl class="facts">
  @for(boolean patched : new boolean[] {false, true})
    !{Progress.Step step = steps == null ? null : patched ? steps.patched() : steps.baseline();}
    <dt>${patched ? "After the patch" : "Before the patch"}</dt>
    <dd>@template.part.badge(badge = step == null ? Tone.PLAIN.saying("Waiting") : (step == Progress.Step.DONE ? Tone.INFO : Tone.BUSY).saying(Show.word(step)), look = "state")</dd>
  @endfor
</dl>
