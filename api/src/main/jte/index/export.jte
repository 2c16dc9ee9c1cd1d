@import dev.fixproof.api.index.*
@import dev.fixproof.api.page.Show
@param Edition edition
@param String css
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
  <title>${edition.cover().title()} · Fixer Index</title>
  <style>$unsafe{css}</style>
</head>
<body>
<main>
  <div class="stack tight">
    <p class="crumbs">Fixproof · Fixer Index</p>
    <h1>${edition.cover().title()}</h1>
    <p class="soft">${Captions.scope(edition.cover().scope())} · frozen ${Show.moment(edition.cover().createdAt())}</p>
  </div>
  @template.index.standings(edition.items(), edition.cover().scope())
  @template.index.replies(edition)
</main>
</body>
</html>
