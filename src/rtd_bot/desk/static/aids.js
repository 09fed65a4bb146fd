// Showing each control's tag and the colours of a post, and noticing that the game has changed elsewhere.
"use strict";

(() => {
  const PULSE_EVERY = 5000;
  const commandBox = () => document.getElementById("command");
  const isBusy = () => document.body.classList.contains("busy");

  // The command box shows the tag of whichever button is pointed at or has the focus.
  function showTag({ target }) {
    const box = commandBox();
    if (!box) return;
    box.dataset.usual ??= box.placeholder;
    box.placeholder = target.closest?.("button[title^='[gm']")?.title ?? box.dataset.usual;
  }

  // The content security policy allows no style attribute. Mixing in the text's colour keeps any colour legible.
  function applyColours() {
    for (const span of document.querySelectorAll("[data-colour]")) {
      if (/^[#\w]+$|^rgb\([\d, ]+\)$/.test(span.dataset.colour)) {
        span.style.color = `color-mix(in oklab, ${span.dataset.colour} 60%, var(--ink))`;
      }
    }
  }

  // The pulse is a fingerprint of the game. When it changes, this page is out of date.
  async function checkPulse() {
    const banner = document.getElementById("moved");
    if (!banner || document.hidden || isBusy()) return;
    const answer = await fetch(banner.dataset.from)
      .then((response) => response.json())
      .catch(() => null);
    if (answer && !isBusy()) banner.hidden = answer.pulse === banner.dataset.pulse;
  }

  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-example]")) return;
    commandBox().value = target.textContent;
    commandBox().dispatchEvent(new Event("input", { bubbles: true }));
    commandBox().focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && commandBox() && !event.target.matches("input, textarea, select")) {
      event.preventDefault();
      commandBox().focus();
    }
  });
  document.addEventListener("mouseover", showTag);
  document.addEventListener("focusin", showTag);
  document.addEventListener("desk:page", applyColours);
  document.addEventListener("desk:text", applyColours);
  document.addEventListener("visibilitychange", checkPulse);
  setInterval(checkPulse, PULSE_EVERY);
})();
