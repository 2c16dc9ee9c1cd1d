@import dev.fixproof.api.page.Frame
@import org.springframework.http.HttpStatus
@param Frame frame
@param HttpStatus status
@param String detail
!{String title = switch (status.value()) {
  case 403 -> "That is not allowed";
  case 404 -> "Nothing is here";
  case 429 -> "Not so fast";
  case 500, 503 -> "Something went wrong on our side";
  default -> "That did not work";
};}
@template.layout(frame = frame, title = title, narrow = true, content = @`
  <section class="card empty">
    <span class="tag">${status.value()}</span>
    <h1>${title}</h1>
    <p>${detail}</p>
    <a class="button" href="/">${frame.session() == null ? "Go to sign-in" : "Go to the start"}</a>
  </section>
`)
