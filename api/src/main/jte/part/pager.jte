@import dev.fixproof.api.page.Frame
@param Frame frame
@param String next
@if(next != null || frame.query().containsKey("cursor"))
  <footer>
    <nav class="row apart" aria-label="Pages">
      <span>@if(frame.query().containsKey("cursor"))<a class="button" href="${frame.with("cursor", null)}">First page</a>@endif</span>
      @if(next != null)<a class="button" rel="next" href="${frame.with("cursor", next)}">Next page</a>@endif
    </nav>
  </footer>
@endif
