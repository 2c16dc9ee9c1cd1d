@import dev.fixproof.api.access.Permission
@import dev.fixproof.api.attempt.Attempt
@import dev.fixproof.api.autofix.Autofix
@import dev.fixproof.api.dashboard.*
@import dev.fixproof.api.database.Page
@import dev.fixproof.api.finding.Finding
@import dev.fixproof.api.github.PullRequest
@import dev.fixproof.api.kitcheck.KitCheck
@import dev.fixproof.api.page.*
@import dev.fixproof.api.recheck.RecheckRecord
@import dev.fixproof.api.spend.Spend
@import dev.fixproof.api.verdict.VerdictRecord
@import dev.fixproof.core.report.Alert
@param Frame frame
@param Finding finding
@param boolean hasSource
@param Page<Attempt> attempts
@param Page<VerdictRecord> history = null
@param Spend.Total total = null
@param Page<RecheckRecord> rechecks = null
@param KitCheck check = null
@param Autofix autofix = null
@param PullRequest pullRequest = null
@param String model = null
!{String here = "/findings/" + finding.id();}
@template.layout(frame = frame, title = finding.title(), section = "Findings", content = @`
  <div class="stack tight">
    <p class="crumbs"><a href="/findings">Findings</a> / <a href="/findings?project=${Show.inUrl(finding.project())}">${finding.project()}</a></p>
    <h1>${finding.title()}</h1>
    <p class="row" id="state">
      @template.part.badge(Badges.verdict(finding.verdict(), finding.decision()))
      @template.part.severity(finding.severity())
      @if(finding.cwe() != null)<span class="tag">${finding.cwe()}</span>@endif
      <span class="soft">Found @template.part.time(finding.createdAt())@if(finding.state() == Finding.State.CLOSED) · the scanner's alert has closed, which proves no fix@endif</span>
    </p>
  </div>
  <div class="columns">
    <div class="stack">
      @if(finding.message() != null && !finding.message().equals(finding.title()))<p class="card padded prose">${finding.message()}</p>@endif
      @if(finding.path() != null || finding.snippet() != null)
        <%-- The line that a secret scanner flags is the secret. --%>
        !{boolean fromSource = hasSource && finding.path() != null && finding.kind() != Alert.Kind.SECRET;}
        <section class="card">
          <header><h2>Code</h2><span class="mono soft">@template.finding.place(finding)</span></header>
          <div hx-get="${fromSource ? here + "/code" : null}" hx-trigger="${fromSource ? "load" : null}">
            @template.finding.code(finding = finding, otherwise = fromSource ? "Reading the source…" : hasSource ? "The lines of a secret are not shown." : "The code is shown here once the finding has a source.")
          </div>
        </section>
      @endif
      @if(finding.request() != null)
        <section class="card"><header><h2>The scanner's request</h2></header><div class="padded"><pre tabindex="0">${Show.visibly(finding.request().method() + " " + finding.request().url())}@for(var header : finding.request().headers().entrySet())${"\n"}${Show.visibly(header.getKey() + ": " + header.getValue())}@endfor@if(finding.request().body() != null)${"\n\n"}${Show.visibly(finding.request().body())}@endif</pre></div></section>
      @endif
      @if(rechecks != null && !rechecks.items().isEmpty())@template.finding.rechecks(rechecks)@endif
      @template.finding.attempts(frame, attempts, total)
      @if(frame.may(Permission.FIX))
        <section class="card">
          <header><h2>Prove a patch</h2></header>
          @if(hasSource && finding.kitDigest() != null)
            @template.part.form(frame = frame, action = here + "/patches", look = "padded stack", files = true, content = @`
              <div class="fields">
                <label>A diff, or a list of edits <input type="file" name="file"></label>
                @if(frame.may(Permission.ENGINEER))<label>Who wrote it <input name="fixer" maxlength="100" placeholder="${frame.caller().name()}"></label>@endif
              </div>
              <label>Or paste it <textarea class="mono" name="text" rows="3" spellcheck="false"></textarea></label>
              <div><button class="primary">Prove this patch</button></div>
            `)
          @else
            <p class="padded soft">A proof needs ${hasSource ? "a kit" : finding.kitDigest() == null ? "the source and a kit" : "the source"}. ${frame.may(Permission.ENGINEER) ? "Upload what is missing under Source and kit." : "Ask an engineer for what is missing."}</p>
          @endif
        </section>
      @endif
    </div>
    <div class="stack">
      @if(history != null)@template.finding.verdict(frame, finding, history)@endif
      @if(hasSource && finding.kitDigest() != null && (frame.may(Permission.ENGINEER) || autofix != null || pullRequest != null))
        @template.finding.automation(frame, finding, check, autofix, pullRequest, model)
      @endif
      @template.finding.files(frame, finding, hasSource)
      <section class="card">
        <header><h2>Details</h2></header>
        <dl class="padded facts">
          <dt>Kind</dt><dd>${Show.word(finding.kind())}</dd>
          <dt>Reported by</dt><dd>${finding.tool().isEmpty() ? "the API" : finding.tool()}</dd>
          @if(finding.rule() != null)<dt>Rule</dt><dd class="mono">${finding.rule()}</dd>@endif
          @if(!finding.branch().isEmpty())<dt>Branch</dt><dd class="mono">${finding.branch()}</dd>@endif
          @if(finding.packageUrl() != null)<dt>Package</dt><dd class="mono">${finding.packageUrl()}</dd>@endif
          @if(!finding.fixedVersions().isEmpty())<dt>Fixed in</dt><dd class="mono">${String.join(", ", finding.fixedVersions())}</dd>@endif
          @if(finding.url() != null)<dt>Address</dt><dd class="mono">${finding.url()}</dd>@endif
          @if(finding.parameter() != null)<dt>Parameter</dt><dd class="mono">${finding.parameter()}</dd>@endif
          <dt>Id</dt><dd class="mono">${finding.id().toString()}</dd>
        </dl>
      </section>
    </div>
  </div>
`)
