// The box at the foot of the page, which takes any command and shows the tag of each button.
"use strict";

(() => {
  const commandBox = () => document.getElementById("command");

  function showTag({ target }) {
    const box = commandBox();
    if (!box) return;
    box.dataset.usual ??= box.placeholder;
    box.placeholder = target.closest?.("button[title^='[gm']")?.title ?? box.dataset.usual;
  }

  document.addEventListener("mouseover", showTag);
  document.addEventListener("focusin", showTag);
  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-example]")) return;
    commandBox().value = target.textContent;
    commandBox().dispatchEvent(new Event("input", { bubbles: true }));
    commandBox().focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || !commandBox() || event.target.matches(FIELD)) return;
    event.preventDefault();
    commandBox().focus();
  });
})();
