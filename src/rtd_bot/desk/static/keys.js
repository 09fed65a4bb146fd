// An element with data-one-stop takes one press of Tab, and the arrow keys go through its buttons.
// Fields, and the buttons that send them, stay stops of their own.
"use strict";

(() => {
  const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

  function controlsOf(group) {
    const controls = [...group.querySelectorAll("button, summary, a, [role=button]")];
    return controls.filter((control) => !control.form?.querySelector(FIELD));
  }

  function isShown(control) {
    const around = control.matches("summary") ? control.parentElement.parentElement : control;
    return !around.closest("details:not([open]), [hidden]");
  }

  function arrange(group) {
    const controls = controlsOf(group);
    const shown = controls.filter(isShown);
    const first = shown.find((control) => !control.matches("[role=button]")) ?? shown[0];
    const stop = shown.includes(document.activeElement) ? document.activeElement : first;
    for (const control of controls) control.tabIndex = control === stop ? 0 : -1;
  }

  function arrangeAll() {
    document.querySelectorAll("[data-one-stop]").forEach(arrange);
  }

  document.addEventListener("keydown", (event) => {
    const group = event.target.closest("[data-one-stop]");
    if (!group || !(event.key in STEPS) || event.altKey || event.metaKey) return;
    const shown = controlsOf(group).filter(isShown);
    const place = shown.indexOf(event.target);
    if (place < 0) return;
    event.preventDefault();
    shown.at((place + STEPS[event.key]) % shown.length).focus();
  });
  document.addEventListener("focusin", ({ target }) => {
    const group = target.closest("[data-one-stop]");
    if (group && controlsOf(group).includes(target)) arrange(group);
  });
  document.addEventListener("desk:page", arrangeAll);
  document.addEventListener("desk:text", arrangeAll);
})();
