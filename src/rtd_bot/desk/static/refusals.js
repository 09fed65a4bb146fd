// Shows why a form was refused, beside the field that each reason is about.
"use strict";

const refusals = (() => {
  function clear(form) {
    for (const reason of form.querySelectorAll(".refusal")) reason.remove();
    for (const field of form.querySelectorAll("[aria-invalid]")) {
      field.removeAttribute("aria-invalid");
      field.removeAttribute("aria-describedby");
    }
  }

  // A reason that names no field is about the form's only box, or else about the whole form.
  function fieldFor(form, reason) {
    const fields = [...form.querySelectorAll("input:not([type=hidden]), select, textarea")];
    if (reason.dataset.field) return fields.find((field) => field.name === reason.dataset.field);
    const boxes = fields.filter((field) => !isTick(field) && !field.matches("select, :disabled"));
    return boxes.length === 1 ? boxes[0] : undefined;
  }

  // Tells whether the form had a place for them. A lone button has none.
  function show(form, reasons) {
    if (!form.querySelector("input:not([type=hidden], .offscreen), select, textarea")) return false;
    for (const reason of reasons) {
      const field = fieldFor(form, reason);
      reason.id = `refusal-${crypto.randomUUID()}`;
      reason.hidden = false;
      (field?.parentElement ?? form).append(reason);
      field?.setAttribute("aria-invalid", "true");
      field?.setAttribute("aria-describedby", reason.id);
      for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(reason);
    }
    form.querySelector("[aria-invalid]")?.focus();
    form.querySelector(".refusal").scrollIntoView({ block: "nearest" });
    return true;
  }

  return { clear, show };
})();
