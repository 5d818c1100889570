// The roll panel's inputs, and telling screen readers of new rolls. Every figure comes from the server.
(() => {
  "use strict";
  const RECENT_SKILLS = 4;
  const panel = () => document.getElementById("panel");
  const changed = (form) => form.dispatchEvent(new Event("input", { bubbles: true }));

  function closePanel() {
    const skill = panel()?.querySelector("[data-skill]")?.dataset.skill;
    if (!skill) return;
    panel().replaceChildren();
    document.getElementById(`skill-${skill}`)?.focus({ preventScroll: true });
    document.dispatchEvent(new Event("tenday:panel-closed"));
  }

  function addModifier(form) {
    const rows = form.querySelector(".modifiers");
    const row = rows.firstElementChild.cloneNode(true);
    for (const input of row.querySelectorAll("input")) input.value = "";
    for (const select of row.querySelectorAll("select")) select.selectedIndex = 0;
    rows.append(row);
    row.querySelector("input").focus();
  }

  function rememberSkill(form) {
    const recent = document.getElementById("recent-skills");
    if (!recent || !panel()?.contains(form)) return;
    const address = form.getAttribute("action");
    recent.querySelector(`[href="${address}"]`)?.remove();
    const link = Object.assign(document.createElement("a"), { className: "btn", textContent: form.dataset.name });
    for (const name of ["href", "hx-get"]) link.setAttribute(name, address);
    link.setAttribute("hx-target", "#panel");
    recent.prepend(link);
    recent.children[RECENT_SKILLS]?.remove();
    htmx.process(link);
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target.closest("#panel [data-close]")) {
      event.preventDefault();
      closePanel();
    }
    if (target.closest("[data-add-modifier]")) addModifier(target.closest("form"));
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector("dialog[open]")) closePanel();
  });

  document.addEventListener("input", ({ target }) => {
    target.form?.querySelector(".roll-errors")?.replaceChildren();
    if (!target.closest(".dc")) return;
    // The DC is one of the buttons, or the box beside them.
    if (target.name === "dc") target.form.elements.other_dc.value = "";
    if (target.name === "other_dc") target.form.elements.dc.value = "";
  });

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target === panel()) target.querySelector("[autofocus]")?.focus({ preventScroll: true });
  });

  // Real dice and rerolls are good for one roll.
  document.addEventListener("tenday:rolled", ({ target: form }) => {
    const { faces, reroll, more_rerolls: further } = form.elements;
    faces.value = "";
    if (reroll?.checked || further?.value) {
      reroll.checked = false;
      further.value = "";
      changed(form);
    }
    rememberSkill(form);
  });

  const news = () => [...document.querySelectorAll("#prompts form, #log > [id], #entries > [id]")];
  const told = new Set(news().map(({ id }) => id));
  document.addEventListener("tenday:morphed", () => {
    const fresh = news().filter(({ id }) => !told.has(id));
    fresh.forEach(({ id }) => told.add(id));
    const own = document.querySelector("[data-entry]")?.dataset.entry;
    const latest = fresh.find(({ id }) => id !== `entry-${own}`);
    if (!latest) return;
    const words = [...latest.querySelectorAll(".what, .chip, .account b")].map(({ textContent }) => textContent);
    document.getElementById("announcer").textContent = words.join(". ");
  });
})();
