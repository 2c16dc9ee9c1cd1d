@import dev.fixproof.api.access.Permission
@import dev.fixproof.api.page.*
@import dev.fixproof.core.json.Words
@import gg.jte.Content
@param Frame frame
@param String title
@param String section = ""
@param boolean narrow = false
@param Content content
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="htmx-config" content='{"includeIndicatorStyles":false,"allowEval":false,"allowScriptTags":false,"historyEnabled":false,"disableInheritance":true,"responseHandling":[{"code":"204","swap":false},{"code":"50[24]","swap":false},{"code":"...","swap":true}]}'>
  <title>${title} · Fixproof</title>
  <link rel="icon" href="${Assets.url("icon.svg")}">
  <link rel="stylesheet" href="${Assets.url("dashboard.css")}">
  <script src="${Assets.url("htmx.js")}" defer></script>
  <script src="${Assets.url("dashboard.js")}" defer></script>
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="top">
  <div>
    <a class="brand" href="/"><img src="${Assets.url("icon.svg")}" width="24" height="24" alt="">Fixproof</a>
    @if(frame.session() != null)
      <nav class="tabs" aria-label="Sections">
        @if(frame.may(Permission.READ_RESULTS))
          @template.part.tab(label = "Overview", href = "/", current = section)
        @endif
        @if(frame.may(Permission.READ_FINDINGS))
          @template.part.tab(label = "Findings", href = "/findings", current = section)
          @template.part.tab(label = "Verifications", href = "/verifications", current = section)
          @template.part.tab(label = "Fixer Index", href = frame.may(Permission.READ_RESULTS) ? "/index" : "/index/editions", current = section)
          @template.part.tab(label = "Hotspots", href = "/hotspots", current = section)
        @endif
        @if(frame.may(Permission.ADMINISTER))
          @template.part.tab(label = "Settings", href = "/settings/people", current = section)
        @endif
      </nav>
      <a class="who" href="/account" title="Your account: ${Words.of(frame.caller().role())}"><strong>${frame.signedIn().tenantName()}</strong> · ${frame.caller().name()}</a>
    @endif
  </div>
</header>
<main id="main" class="${narrow ? "narrow" : null}">
  @if(frame.notice() != null)
    <p class="callout good" role="status">@template.part.icon(Tone.GOOD)${frame.notice()}</p>
  @endif
  ${content}
</main>
</body>
</html>
