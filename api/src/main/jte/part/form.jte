@import dev.fixproof.api.page.Frame
@import gg.jte.Content
@param Frame frame
@param String action
@param String look = "stack"
@param boolean files = false
@param String confirm = null
@param Content content
<%-- Sent by htmx, a refusal lands in .feedback and nothing typed is lost. Without it, this is a plain form. --%>
<form class="${look}" method="post" action="${action}" enctype="${files ? "multipart/form-data" : null}"
      hx-post="${action}" hx-target="find .feedback" hx-disabled-elt="find button" hx-confirm="${confirm}">
  <input type="hidden" name="_csrf" value="${frame.csrf()}">
  ${content}
  <div class="feedback" role="alert"></div>
</form>
