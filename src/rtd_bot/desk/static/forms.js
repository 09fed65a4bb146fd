// Sends each form in the background and puts the answer in place, so that the page keeps its scroll and its focus.
// The event desk:page tells the other scripts of each new page, and desk:text of a new preview.
"use strict";

const page = (() => {
  const FOCUSABLE = `button, summary, ${FIELD}`;

  // What names a control from one drawing of the page to the next.
  function keyOf(element) {
    if (element.id) return element.id;
    const owner = element.closest("article, section[aria-label]")?.ariaLabel;
    const own = element.matches("details") ? element.firstElementChild : element;
    const name = own.ariaLabel || own.title || own.textContent.trim();
    return `${owner} ${element.tagName} ${name}`;
  }

  function findByKey(selector, key) {
    return [...document.querySelectorAll(selector)].find((each) => keyOf(each) === key);
  }

  function cardNamed(name) {
    return [...document.querySelectorAll("article")].find((each) => each.ariaLabel === name);
  }

  // Puts the server's new page in place, and carries over open folds and the focus.
  function replaceWith(answer, address) {
    const samePage = answer.title === document.title;
    const folds = [...document.querySelectorAll("details[open]")].map(keyOf);
    const focus = keyOf(document.activeElement);
    const card = document.activeElement.closest("article")?.ariaLabel;
    const late = document.querySelector(".late")?.textContent;

    document.getElementById("page").replaceWith(answer.getElementById("page"));
    document.title = answer.title;
    if (address !== location.href) history.pushState(null, "", address);
    if (samePage) folds.forEach((key) => findByKey("details", key)?.setAttribute("open", ""));
    else scrollTo(0, 0);
    // A control that has done its job may be gone, and the keyboard then goes on from its card.
    const control = samePage && (findByKey(FOCUSABLE, focus) ?? cardNamed(card)?.querySelector(FOCUSABLE));
    (control || document.getElementById("main")).focus({ preventScroll: true });
    const lateNow = document.querySelector(".late");
    if (lateNow && lateNow.textContent !== late) lateNow.scrollIntoView({ block: "nearest" });
    messages.show(...answer.querySelectorAll("#messages > *"));
    drawn();
  }

  function drawn() {
    const leftOver = typed.restore();
    if (leftOver.length > 0) messages.add("note", `You had typed this, and it was not applied: ${leftOver.join("; ")}`);
    document.dispatchEvent(new Event("desk:page"));
  }

  // What to ask before a form is sent, if anything.
  function questionFor(form) {
    const unapplied = form.matches(".moves-on") ? typed.unapplied() : [];
    const doubts = unapplied.map((words) => `You have typed ${words}, and not applied it.`);
    if (form.matches(".publishes")) doubts.push(...narration.wrongBrackets());
    if (doubts.length === 0) return form.dataset.confirm;
    return `${doubts.join("\n")}\n\n${form.dataset.confirm ?? "Go on all the same?"}`;
  }

  async function send(form, submitter) {
    const body = new FormData(form, submitter);
    if (!(await narration.flush())) {
      messages.say("problem", "Some narration is not saved, so nothing was done. Its box says why.");
      return "stopped";
    }
    // Asked only now, since the narration that was just saved may have a wrong bracket.
    const question = questionFor(form);
    if (question && !confirm(question)) return "stopped";
    refusals.clear(form);
    let response, answer;
    document.body.classList.add("sending");
    try {
      response = await fetch(form.getAttribute("action"), { method: "POST", body });
      answer = new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      messages.say("problem", "The desk does not answer. Is rtd-bot desk still running?");
      return "failed";
    }
    if (!response.ok) {
      showProblem(answer, form);
      return "failed";
    }
    const wasStale = answer.querySelector("#messages .stale") !== null;
    if (!wasStale) typed.forget(form);
    replaceWith(answer, response.url);
    return wasStale ? "stopped" : "done";
  }

  function showProblem(answer, form) {
    const reasons = [...answer.querySelectorAll("#problem .refusal")];
    const message = answer.querySelector("#problem .message");
    if (reasons.length > 0 && refusals.show(form, reasons)) messages.show();
    else if (message) messages.show(message);
    else messages.say("problem", answer.body.textContent);
  }

  // One form at a time. Resolves to "done", to "stopped" if the GM has something to see to first, or to "failed".
  async function submit(form, submitter) {
    const classes = document.body.classList;
    if (classes.contains("busy")) return "stopped";
    classes.add("busy");
    try {
      return await send(form, submitter);
    } finally {
      classes.remove("busy", "sending");
    }
  }

  document.addEventListener("submit", (event) => {
    if (event.target.getAttribute("method") !== "post") return;
    event.preventDefault();
    submit(event.target, event.submitter);
  });

  // The answer may come between the clicks of a double click, or while Enter is held. Either is one press.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("form button")) event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
  });

  // A link waits for the narration, so that leaving the draft loses none of it.
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[href]:not([download], .skip)");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || opensElsewhere || !document.getElementById("draft")) return;
    event.preventDefault();
    await narration.flush();
    location.assign(link.href);
  });
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-submits]")) target.form.requestSubmit();
  });
  // The pages that forms brought are not kept, so going back draws one anew. The skip link only moves within a page.
  addEventListener("popstate", () => {
    if (!location.hash) location.reload();
  });
  addEventListener("DOMContentLoaded", drawn);
  return { submit };
})();
