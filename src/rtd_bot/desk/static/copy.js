// Copies a post for the GM to paste.
"use strict";

(() => {
  const firstPartOfDraft = () => document.querySelector("#preview [data-copy]");

  async function toClipboard(button) {
    try {
      await navigator.clipboard.writeText(button.dataset.copy);
      button.classList.add("copied");
      return true;
    } catch {
      const box = document.createElement("textarea");
      Object.assign(box, { value: button.dataset.copy, readOnly: true, rows: 8 });
      button.parentElement.querySelector("textarea")?.remove();
      button.parentElement.appendChild(box).select();
      return false;
    }
  }

  async function copy(button, flaw) {
    if (!(await toClipboard(button))) {
      messages.add("note", "The browser would not copy it. It is selected, so press Ctrl+C.");
    } else if (flaw) {
      messages.add("problem", `Copied, but ${flaw}`);
    } else if (narration.wrongBrackets().length > 0) {
      messages.add("problem", "Copied, but a bracket in it books nothing. Its box says why.");
    } else {
      messages.add("done", "Copied. Paste it where the game is played.");
    }
  }

  // A draft goes out with its first part, so the desk looks for late posts then. That draws the page anew.
  async function lookAndCopy() {
    const outcome = await page.submit(document.getElementById("recheck"));
    if (outcome === "done") await copy(firstPartOfDraft());
    if (outcome === "failed") await copy(firstPartOfDraft(), "the desk could not look for late posts.");
  }

  async function pressed(button) {
    messages.show();
    const saved = await narration.flush();
    if (!button.isConnected) messages.say("note", "The post has grown into more parts. Copy each of them.");
    else if (!saved) await copy(button, "without the narration that is not saved.");
    else if (button === firstPartOfDraft()) await lookAndCopy();
    else await copy(button);
  }

  document.addEventListener("click", ({ target, detail }) => {
    if (target.matches("[data-copy]") && detail < 2) pressed(target);
  });
})();
