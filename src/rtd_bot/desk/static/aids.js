// Copying, showing each control's tag, and noticing that the game has changed elsewhere.
"use strict";

(() => {
  const PULSE_EVERY = 5000;
  const commandBox = () => document.getElementById("command");

  async function copy(button) {
    const saved = await narration.flush();
    const text = button.dataset.copy;
    if (!button.isConnected) return page.say("note", "The post has grown into more parts. Copy each of them.");
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, rows: 8 });
      button.parentElement.querySelector("textarea")?.remove();
      button.parentElement.appendChild(box).select();
      return page.say("note", "The browser would not copy it. It is selected, so press Ctrl+C.");
    }
    if (saved) page.say("done", "Copied. Paste it into the thread.");
    else page.say("problem", "Copied, but without the narration that is not saved.");
  }

  // The same form as `tags.tag`.
  function tagOf(form) {
    const fields = new FormData(form);
    const subject = fields.get("subject");
    const detail = fields.getAll("detail").join(" ").trim() || "…";
    return `[gm ${fields.get("verb")} ${/[:,;]/.test(subject) ? `"${subject}"` : subject}: ${detail}]`;
  }

  // The command box shows the tag of whichever button is pointed at or has the focus.
  function teach({ target }) {
    const box = commandBox();
    if (!box) return;
    box.dataset.usual ??= box.placeholder;
    box.placeholder = target.closest?.("button[title^='[gm']")?.title ?? box.dataset.usual;
  }

  // The content security policy allows no style attribute. Mixing in the text's colour keeps any colour legible.
  function colour() {
    for (const span of document.querySelectorAll("[data-colour]")) {
      if (/^[#\w]+$|^rgb\([\d, ]+\)$/.test(span.dataset.colour)) {
        span.style.color = `color-mix(in oklab, ${span.dataset.colour} 60%, var(--ink))`;
      }
    }
  }

  async function feelPulse() {
    const banner = document.getElementById("moved");
    if (!banner || document.hidden || document.body.classList.contains("busy")) return;
    const answer = await fetch(banner.dataset.from)
      .then((response) => response.json())
      .catch(() => null);
    if (answer && !document.body.classList.contains("busy")) banner.hidden = answer.pulse === banner.dataset.pulse;
  }

  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-copy]")) copy(target);
    if (target.matches("[data-example]")) Object.assign(commandBox(), { value: target.textContent }).focus();
  });
  document.addEventListener("input", ({ target }) => {
    const form = target.closest(".composer");
    if (form) form.querySelector(".tag").textContent = tagOf(form);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && commandBox() && !event.target.matches("input, textarea, select")) {
      event.preventDefault();
      commandBox().focus();
    }
  });
  document.addEventListener("mouseover", teach);
  document.addEventListener("focusin", teach);
  document.addEventListener("desk:page", colour);
  document.addEventListener("desk:text", colour);
  document.addEventListener("visibilitychange", feelPulse);
  setInterval(feelPulse, PULSE_EVERY);
})();
