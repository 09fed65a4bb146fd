// The text of a post: its colours, and the sentences that a click counts.
"use strict";

(() => {
  // The content security policy allows no style attribute. Mixing in the text's colour keeps any colour legible.
  function applyColours() {
    for (const span of document.querySelectorAll("[data-colour]")) {
      if (/^[#\w]+$|^rgb\([\d, ]+\)$/.test(span.dataset.colour)) {
        span.style.color = `color-mix(in oklab, ${span.dataset.colour} 60%, var(--ink))`;
      }
    }
  }

  // A sentence stands in for a button, which could not wrap from line to line with the rest.
  function count(sentence) {
    const button = Object.assign(document.createElement("button"), { name: "detail", hidden: true });
    button.value = sentence.dataset.count;
    sentence.closest("form").appendChild(button).click();
  }

  document.addEventListener("desk:page", applyColours);
  document.addEventListener("desk:text", applyColours);
  document.addEventListener("click", ({ target, detail }) => {
    const sentence = target.closest("[data-count]");
    if (sentence && detail < 2 && getSelection().isCollapsed) count(sentence);
  });
  document.addEventListener("keydown", (event) => {
    if (!event.target.matches("[data-count]") || event.repeat || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    count(event.target);
  });
})();
