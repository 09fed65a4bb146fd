// Keeps what the GM has entered in a form and not yet sent, whenever the page is drawn anew.
// What is in the form of a command also outlives a reload and a link. Other forms may hold a password.
"use strict";

const FIELD = "input:not([type=hidden], [type=file]), select, textarea";
const isTick = (field) => field.matches("[type=checkbox], [type=radio]");

const typed = (() => {
  const entries = new Map(JSON.parse(sessionStorage.getItem("typed")));
  const here = () => location.pathname + location.search;
  const fieldsIn = (element) => [...element.querySelectorAll(FIELD)].filter((field) => field.form);
  const isOfACommand = (field) => field.form.matches("[data-command]");
  // The command box is on every page. Any other command belongs to one page, and to one round.
  const belongsToThePage = (field) => isOfACommand(field) && field.closest("main") !== null;

  // What names a field from one drawing of the page to the next.
  function keyOf(field) {
    const { form } = field;
    const owner = field.closest("article, section[aria-label]")?.ariaLabel;
    const boxes = fieldsIn(form).filter((each) => !each.matches("select"));
    const namesakes = fieldsIn(form).filter((each) => each.name === field.name);
    return JSON.stringify([
      belongsToThePage(field) && document.title,
      [owner, form.id, form.ariaLabel, form.getAttribute("action")],
      boxes.map((each) => each.ariaLabel ?? each.name),
      [field.name, namesakes.indexOf(field)],
    ]);
  }

  function store() {
    try {
      sessionStorage.setItem("typed", JSON.stringify([...entries].filter(([, entry]) => entry.lasts)));
    } catch {
      // A browser that stores nothing still keeps them while the page stays open.
    }
  }

  // The words of a command that the GM has begun, as in: “7” (What follows for Grum).
  function wordsOf(field) {
    const isBegun = belongsToThePage(field) && !field.matches("select") && field.value.trim() !== "";
    if (!isBegun || field.disabled || field.value === field.defaultValue) return "";
    return `“${field.value.trim()}” (${field.ariaLabel})`;
  }

  function keep(field) {
    const value = isTick(field) ? field.checked : field.value;
    entries.set(keyOf(field), { value, words: wordsOf(field), page: here(), lasts: isOfACommand(field) });
    store();
  }

  function forget(form) {
    for (const field of fieldsIn(form)) entries.delete(keyOf(field));
    store();
  }

  function refill(field, value) {
    const isGone = field.matches("select") && ![...field.options].some((option) => option.value === value);
    if (!isGone) field[isTick(field) ? "checked" : "value"] = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    if (wordsOf(field)) field.closest("details")?.setAttribute("open", "");
  }

  // Puts all back, and gives the words for which this page no longer has a form.
  function restore() {
    const fields = new Map(fieldsIn(document).map((field) => [keyOf(field), field]));
    const leftOver = [];
    for (const [key, entry] of [...entries]) {
      if (fields.has(key)) {
        refill(fields.get(key), entry.value);
      } else if (entry.page === here() || !entry.lasts) {
        entries.delete(key);
        if (entry.words) leftOver.push(entry.words);
      }
    }
    store();
    return leftOver;
  }

  function unapplied() {
    return fieldsIn(document).map(wordsOf).filter(Boolean);
  }

  document.addEventListener("input", ({ target }) => {
    if (target.form && target.matches(FIELD)) keep(target);
  });
  return { forget, restore, unapplied };
})();
