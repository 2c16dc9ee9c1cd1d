@import dev.fixproof.api.access.Permission
@import dev.fixproof.api.page.Frame
@param Frame frame
@param String current
@if(frame.may(Permission.READ_RESULTS))
  <nav class="tabs" aria-label="Fixer Index">
    @template.part.tab(label = "Now", href = "/index", current = current)
    @template.part.tab(label = "Editions", href = "/index/editions", current = current)
  </nav>
@endif
