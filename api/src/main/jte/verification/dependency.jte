@import dev.fixproof.api.page.*
@import dev.fixproof.core.proof.DependencyAudit
@import java.util.List
@param DependencyAudit audit
<section class="card" id="dependency">
  <header>
    <h2>The dependency <code>${audit.packageUrl()}</code></h2>
    <small>Fixed in ${String.join(", ", audit.fixed())} · ${audit.installed() ? "as installed" : "as its files say; nothing was installed"}</small>
  </header>
  <div class="padded stack">
    <div class="halves">
      @for(boolean patched : new boolean[] {false, true})
        !{List<DependencyAudit.Copy> copies = patched ? audit.after() : audit.before();}
        <div>
          <p class="caption">${patched ? "After the patch" : "Before the patch"}</p>
          <ul class="ticks">
            @for(DependencyAudit.Copy copy : copies)
              !{Tone tone = !copy.vulnerable() ? Tone.GOOD : patched ? Tone.BAD : Tone.INFO;}
              <li>@template.part.badge(tone.saying(copy.vulnerable() ? "Vulnerable" : "Fixed"), "state")<span><strong>${copy.version()}</strong> <span class="soft">${copy.file()} ${copy.place()}</span></span></li>
            @endfor
            @if(copies.isEmpty())<li class="soft">${patched && audit.removed() ? "Removed." : "No copy was found."}</li>@endif
          </ul>
        </div>
      @endfor
    </div>
    @for(String fault : audit.downgrades())<p class="callout bad">@template.part.icon(Tone.BAD)<span>Downgraded: ${fault}</span></p>@endfor
    @for(String fault : audit.inconsistencies())<p class="callout bad">@template.part.icon(Tone.BAD)<span>Inconsistent: ${fault}</span></p>@endfor
    @for(String gap : audit.unresolved())<p class="callout warn">@template.part.icon(Tone.WARN)<span>Unresolved: ${gap}</span></p>@endfor
  </div>
</section>
