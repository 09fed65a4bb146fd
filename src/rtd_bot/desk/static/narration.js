// Saves narration as it is typed. Until the desk has confirmed a passage, the tab keeps a copy that outlives a reload.
"use strict";

const narration = (() => {
  const PAUSE = 800;
  const LONGEST_WAIT = 5000;
  const RETRY = 5000;
  const MOST_UNANSWERED = 10;
  const unsaved = new Set();
  // For each box, the words that were sent and may have been saved, though no answer came.
  const unanswered = new WeakMap();
  let timer = 0;
  let waitingSince = 0;
  let queue = Promise.resolve(true);

  const keyOf = (box) => `${box.closest("#draft").dataset.marker} ${box.dataset.subject}`;

  function report(box, words, failed = false) {
    const status = box.parentElement.querySelector(".saved");
    status.textContent = words;
    status.classList.toggle("failed", failed);
  }

  // With the words goes what they replace, by which the desk tells whether another tab has written there since.
  function keepCopy(box) {
    const copy = { words: box.value, version: box.dataset.version, sent: unanswered.get(box) };
    try {
      sessionStorage.setItem(keyOf(box), JSON.stringify(copy));
    } catch {
      // A browser that stores nothing still saves to the desk.
    }
  }

  function changed(box) {
    unsaved.add(box);
    report(box, "Saving…");
    keepCopy(box);
    waitingSince ||= Date.now();
    saveIn(Math.min(PAUSE, waitingSince + LONGEST_WAIT - Date.now()));
  }

  function saveIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(flush, milliseconds);
  }

  async function save(box) {
    const { marker, save: address } = box.closest("#draft").dataset;
    const words = box.value;
    const body = new URLSearchParams({ marker, subject: box.dataset.subject, version: box.dataset.version, words });
    for (const earlier of unanswered.get(box) ?? []) body.append("sent", earlier);
    unanswered.set(box, [...new Set([...body.getAll("sent"), words])].slice(-MOST_UNANSWERED));
    keepCopy(box);
    let response, answer;
    try {
      response = await fetch(address, { method: "POST", body });
      answer = new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      report(box, "Not saved: the desk does not answer. Keep this tab open, or copy your words.", true);
      saveIn(RETRY);
      return false;
    }
    if (response.status === 409) {
      showConflict(box, answer.querySelector(".conflict"));
      return false;
    }
    if (!response.ok) {
      const why = answer.querySelector(".message > div") ?? answer.body;
      report(box, `Not saved. ${why.textContent.trim()}`, true);
      return false;
    }
    box.dataset.version = answer.getElementById("saved").dataset.version;
    box.parentElement.querySelector(".conflict")?.remove();
    unanswered.delete(box);
    keepCopy(box);
    if (box.value === words) {
      unsaved.delete(box);
      report(box, "Saved");
      // The page that a form is about to bring may have been drawn before these words.
      if (!document.body.classList.contains("sending")) sessionStorage.removeItem(keyOf(box));
    }
    showBooks(answer);
    showPreview(answer.getElementById("preview"));
    return true;
  }

  function showConflict(box, conflict) {
    report(box, "Not saved", true);
    unanswered.delete(box);
    const shown = box.parentElement.querySelector(".conflict");
    if (shown?.dataset.version === conflict.dataset.version) return;
    shown?.remove();
    box.after(conflict);
    conflict.scrollIntoView({ block: "nearest" });
  }

  function settleConflict(button) {
    const conflict = button.closest(".conflict");
    const box = conflict.parentElement.querySelector("textarea");
    const theirs = conflict.dataset.words;
    box.value = { mine: box.value, theirs, both: `${theirs}\n\n${box.value}` }[button.dataset.keep];
    box.dataset.version = conflict.dataset.version;
    conflict.remove();
    box.focus();
    changed(box);
  }

  // A bracket in one passage can change what another's books, so all are brought up to date.
  function showBooks(answer) {
    const fresh = [...answer.querySelectorAll(".books")];
    for (const books of document.querySelectorAll(".books")) {
      const now = fresh.find((each) => each.dataset.booksOf === books.dataset.booksOf);
      if (now?.textContent !== books.textContent) books.replaceChildren(...(now?.childNodes ?? []));
    }
  }

  function insertOffer(button) {
    const box = button.closest(".narration").querySelector("textarea");
    box.value = `${box.value.trimEnd()} ${button.dataset.offer}`.trimStart();
    button.remove();
    box.focus();
    changed(box);
    flush();
  }

  function wrongBrackets() {
    return [...document.querySelectorAll(".books .wrong")].map((line) => line.textContent.trim());
  }

  function showPreview(preview) {
    const old = document.getElementById("preview");
    replaceText(old.querySelector(".paper"), preview.querySelector(".paper"));
    replaceCopyButtons(old, preview);
    document.dispatchEvent(new Event("desk:text"));
  }

  // Keeps the scroll, unless the first line that changed is out of sight.
  function replaceText(paper, fresh) {
    const lines = () => [...paper.querySelectorAll("p")];
    const before = lines().map((line) => line.textContent);
    const scrolled = paper.scrollTop;
    paper.replaceChildren(...fresh.children);
    const edited = lines().find((line, place) => line.textContent !== before[place]);
    const bottom = edited ? edited.offsetTop + edited.offsetHeight : scrolled;
    const inSight = bottom >= scrolled && bottom <= scrolled + paper.clientHeight;
    paper.scrollTop = inSight ? scrolled : bottom - paper.clientHeight / 2;
  }

  // The buttons stay the same ones where they can, since one may be under the pointer or have the focus.
  function replaceCopyButtons(old, preview) {
    const buttons = [...old.querySelectorAll("[data-copy]")];
    const fresh = [...preview.querySelectorAll("[data-copy]")];
    if (buttons.length === fresh.length) {
      buttons.forEach((button, place) => {
        button.dataset.copy = fresh[place].dataset.copy;
        button.classList.remove("copied");
      });
    } else {
      old.querySelector(".copies").replaceChildren(...fresh);
    }
  }

  // Resolves to whether everything is saved. Saves go one at a time, so that an older one cannot land last.
  function flush() {
    clearTimeout(timer);
    waitingSince = 0;
    queue = queue.then(async () => {
      let allSaved = true;
      for (const box of [...unsaved]) {
        const saved = await save(box).catch(() => false);
        if (!saved) allSaved = false;
      }
      return allSaved;
    });
    return queue;
  }

  function restore() {
    unsaved.clear();
    for (const box of document.querySelectorAll("textarea[data-subject]")) {
      const kept = JSON.parse(sessionStorage.getItem(keyOf(box)));
      if (kept) {
        box.value = kept.words;
        box.dataset.version = kept.version;
        unanswered.set(box, kept.sent);
        changed(box);
      }
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-subject]")) changed(target);
  });
  document.addEventListener("focusout", ({ target }) => {
    if (unsaved.has(target)) flush();
  });
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-offer]")) insertOffer(target);
    if (target.matches("[data-keep]")) settleConflict(target);
  });
  document.addEventListener("desk:page", restore);
  addEventListener("beforeunload", (event) => {
    if (unsaved.size > 0) event.preventDefault();
  });
  return { flush, wrongBrackets };
})();
