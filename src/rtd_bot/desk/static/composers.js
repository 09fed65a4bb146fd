// The forms of composers.html: each shows the fields that its verb takes, and the tag that it would give.
"use strict";

(() => {
  function fitToVerb(form) {
    const chosen = form.querySelector("option[data-verb]:checked");
    if (!chosen) return;
    const { verb, placeholder, list } = chosen.dataset;
    form.elements.detail.placeholder = placeholder;
    form.elements.detail.setAttribute("list", list);
    for (const part of form.querySelectorAll("[data-for]")) {
      part.hidden = !part.dataset.for.split(" ").includes(verb);
      part.querySelector(FIELD).disabled = part.hidden;
    }
  }

  // As `_detail_sent` in routes/forms.py puts it together.
  function detailOf(fields) {
    const parts = [...fields].filter(([name, value]) => name.startsWith("detail") && name !== "detail" && value);
    const added = parts.map(([name, value]) => name.slice("detail".length).replace("#", () => value));
    return (fields.getAll("detail").join(" ").trim() || "…") + added.join("").replaceAll("+-", "-").trimEnd();
  }

  // The server writes each subject's tag with VERB and DETAIL in it, since it knows when a name needs quotes.
  function tagOf(form) {
    const fields = new FormData(form);
    const chosenSubject = form.querySelector("option[data-tag]:checked");
    const pattern = (chosenSubject ?? form.querySelector(".tag")).dataset.tag;
    return pattern.replace("VERB", fields.get("verb")).replace(/DETAIL\]$/, () => `${detailOf(fields)}]`);
  }

  document.addEventListener("input", ({ target }) => {
    const form = target.closest(".composer");
    if (!form) return;
    fitToVerb(form);
    form.querySelector(".tag").textContent = tagOf(form);
  });
  document.addEventListener("desk:page", () => document.querySelectorAll(".composer").forEach(fitToVerb));
})();
