@import dev.fixproof.api.access.Permission
@import dev.fixproof.api.finding.Finding
@import dev.fixproof.api.page.*
@param Frame frame
@param Finding finding
@param boolean hasSource
!{String here = "/findings/" + finding.id();}
!{boolean hasKit = finding.kitDigest() != null;}
<section class="card">
  <header><h2>Source and kit</h2></header>
  <div class="padded stack">
    <div class="stack tight" id="source">
      <p class="row apart">
        @template.part.badge(badge = hasSource ? Tone.GOOD.saying(finding.sourceDigest() == null ? "The project's source" : "Source") : Tone.WARN.saying("No source"), look = "state")
        @if(hasSource)<span>@if(finding.sourceDigest() != null)<code class="soft">${Show.digest(finding.sourceDigest())}</code>@endif <a href="${here}/source">Download</a></span>@endif
      </p>
      @if(frame.may(Permission.ENGINEER))
        <details class="more" open="${!hasSource}">
          <summary>${hasSource ? "Replace" : "Upload"} the source</summary>
          @template.part.form(frame = frame, action = here + "/source", files = true, content = @`
            <label><small>A tar.gz or zip.@if(hasSource) Verified patches are then proven again.@endif</small><input type="file" name="file" required></label>
            <div><button>Upload source</button></div>
          `)
        </details>
      @endif
    </div>
    <div class="stack tight" id="kit">
      <p class="row apart">
        @template.part.badge(hasKit ? Tone.GOOD.saying("Kit") : Tone.WARN.saying("No kit"), "state")
        @if(hasKit)<span><code class="soft">${Show.digest(finding.kitDigest())}</code>@if(frame.may(Permission.READ_KITS)) <a href="${here}/kit">Download</a>@endif</span>@endif
      </p>
      @if(frame.may(Permission.ENGINEER))
        <details class="more" open="${!hasKit}">
          <summary>${hasKit ? "Replace" : "Upload"} the kit</summary>
          @template.part.form(frame = frame, action = here + "/kit", files = true, content = @`
            <label><small>A fixproof.yml, or the kit's folder as a tar.gz or zip. @if(hasKit)Verified patches are then proven again.@else<code>fixproof kit init</code> writes one.@endif</small><input type="file" name="file" required></label>
            <div><button>Upload kit</button></div>
          `)
        </details>
      @endif
    </div>
  </div>
</section>
