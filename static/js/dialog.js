// The one dialog: opening and closing it, where the focus goes, and keeping what was typed.
(() => {
  "use strict";
  const dialog = document.getElementById("dialog");
  const clearTrouble = () => htmx.trigger(document.body, "tenday:trouble-over");
  const on = (name, listener) => document.addEventListener(name, listener);

  on("tenday:done", ({ detail, target }) => {
    if (detail.open) htmx.ajax("get", detail.open, dialog);
    // An edit that went on while it was being saved stays open, to be saved again.
    else if (dialog.contains(target) && !(target.elements?.was && target === unsaved())) dialog.close();
  });

  on("htmx:afterSwap", ({ target }) => {
    if (target !== dialog) return;
    clearTrouble();
    if (!dialog.open) dialog.showModal();
  });
  // After htmx's own turn, which would give the focus to an autofocus field instead of an error.
  on("htmx:afterSettle", ({ target }) => {
    if (target !== dialog && target.id !== "page-form") return;
    const wanted = ['[aria-invalid="true"]:not(fieldset)', ".errors[tabindex]", "[data-attention]", "[autofocus]", "h2[tabindex]"];
    wanted.map((selector) => target.querySelector(selector)).find(Boolean)?.focus();
    const refused = target.querySelector(".errors")?.closest("form");
    if (refused) refused.dataset.dirty = 1;
  });
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    // A form that is on its way stays, unseen, so that its answer still has somewhere to go.
    if (!dialog.querySelector("form.htmx-request")) dialog.replaceChildren();
    // What opened the dialog may be gone.
    if (document.activeElement === document.body) document.getElementById("main").focus({ preventScroll: true });
  });

  // Only Cancel throws typing away at once. Escape, the backdrop and leaving the page do not.
  const unsaved = () => document.querySelector(":is(dialog[open] > form, #page-form)[data-dirty]:not(.roll-form)");
  function keepUnsaved(event) {
    if (!event.cancelable || !dialog.contains(unsaved())) return;
    event.preventDefault();
    htmx.trigger(document.body, "tenday:trouble", { message: "This is not saved yet. Choose Cancel to leave without it." });
  }
  dialog.addEventListener("cancel", keepUnsaved);
  on("keydown", (event) => event.key === "Escape" && keepUnsaved(event)); // A second "cancel" cannot be stopped.
  addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());

  on("click", (event) => {
    const { target } = event;
    const cancels = target.closest("[data-close]");
    if (cancels) delete cancels.closest("form")?.dataset.dirty;
    if ((cancels && dialog.contains(target)) || (target === dialog && !dialog.contains(unsaved()))) {
      event.preventDefault();
      if (dialog.querySelector("#trouble")) clearTrouble();
      dialog.close();
    }
  });
})();
