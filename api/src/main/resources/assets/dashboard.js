// Every page works without this file. It adds copy buttons, filters that apply at once, and word of a lost connection.
"use strict";

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const text = button.parentElement.querySelector("code");
  getSelection().selectAllChildren(text);
  await navigator.clipboard?.writeText(text.textContent);
  button.textContent = navigator.clipboard ? "Copied" : "Selected";
});

// Arrow keys change a closed list one step at a time, so only a choice made with the pointer is sent at once.
let usingPointer = false;
document.addEventListener("pointerdown", () => (usingPointer = true));
document.addEventListener("keydown", () => (usingPointer = false));
document.addEventListener("change", ({ target }) => {
  if (usingPointer && target.matches(".filters select")) target.form.requestSubmit();
});

// Keeps the address short enough to share.
document.addEventListener("formdata", ({ target, formData }) => {
  if (!target.matches(".filters")) return;
  for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
});

document.addEventListener("htmx:sendError", ({ target }) => {
  const feedback = target.querySelector(".feedback");
  if (!feedback) return;
  const message = document.createElement("p");
  message.className = "callout bad";
  message.textContent = "Fixproof did not answer. Check your connection, and try again.";
  feedback.replaceChildren(message);
});
