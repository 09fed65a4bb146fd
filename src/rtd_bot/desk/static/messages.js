// The messages at the foot of the page. One that only says "done" goes by itself.
"use strict";

const messages = (() => {
  const DONE_SHOWS_FOR = 8000;
  const box = document.getElementById("messages");
  let fading = 0;

  function show(...elements) {
    box.replaceChildren(...elements);
    clearTimeout(fading);
    fading = setTimeout(removeDone, DONE_SHOWS_FOR);
  }

  function removeDone() {
    for (const message of box.querySelectorAll(".done")) message.remove();
  }

  function add(kind, words) {
    const message = document.createElement("div");
    message.className = `message ${kind}`;
    message.appendChild(document.createElement("div")).textContent = words;
    const dismiss = message.appendChild(document.createElement("button"));
    Object.assign(dismiss, { className: "dismiss", textContent: "×", ariaLabel: "Dismiss" });
    show(...box.children, message);
  }

  // In place of those that are there.
  function say(kind, words) {
    show();
    add(kind, words);
  }

  box.addEventListener("click", ({ target }) => {
    if (target.matches(".dismiss")) target.parentElement.remove();
  });
  show(...box.children);
  return { show, add, say };
})();
