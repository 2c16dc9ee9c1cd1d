@import dev.fixproof.api.page.Frame
@param Frame frame
@param String action
@param String label
@param String look = null
@param String confirm = null
@template.part.form(frame = frame, action = action, look = "row", confirm = confirm, content = @`<button class="${look}">${label}</button>`)
