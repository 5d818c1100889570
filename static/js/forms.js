// Sending forms: once only, in a dialog where asked, and never failing in silence.
(() => {
  "use strict";
  const REPEAT_GUARD_MS = 500;
  const TOAST_MS = 5000;
  const dialog = document.getElementById("dialog");
  const trouble = document.getElementById("trouble");
  const on = (name, listener, capture = false) => document.addEventListener(name, listener, capture);

  function toast(message) {
    if (!message) return;
    const note = Object.assign(document.createElement("p"), { className: "toast", textContent: message });
    document.getElementById("toasts").replaceChildren(note);
    setTimeout(() => note.remove(), TOAST_MS);
  }
  document.querySelectorAll(".toast").forEach((note) => setTimeout(() => note.remove(), 2 * TOAST_MS));

  function report(message, offerSignIn = false) {
    trouble.querySelector(".message").textContent = message;
    trouble.querySelector("a").hidden = !offerSignIn;
    (dialog.open ? dialog : document.body).prepend(trouble);
    trouble.hidden = false;
  }

  function clearTrouble() {
    trouble.hidden = true;
    document.body.prepend(trouble);
  }

  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  // A quick reply brings a fresh key before the second click of a double click, so that click is dropped.
  let lastSubmit = { at: -Infinity, action: "" };
  on("submit", (event) => {
    const form = event.target;
    if (form.getAttribute("method") !== "post" || "repeats" in form.dataset) return;
    const action = form.getAttribute("action") + (event.submitter?.value ?? "");
    if (action === lastSubmit.action && event.timeStamp - lastSubmit.at < REPEAT_GUARD_MS) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastSubmit = { at: event.timeStamp, action };
    }
  }, true);
  // The dialog may be gone by then, and the second click would land on whatever lay beneath.
  on("click", (event) => {
    const soon = event.timeStamp - lastSubmit.at < REPEAT_GUARD_MS;
    if (event.detail > 1 && soon && !event.target.closest("[data-repeats]")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }, true);

  // Live updates leave a form alone from its first keystroke until it is saved.
  on("input", ({ target: { form } }) => {
    if (form) form.dataset.dirty = Number(form.dataset.dirty ?? 0) + 1;
  });

  on("htmx:configRequest", ({ detail }) => {
    // Signing in again, in another tab, changes the token that this page was drawn with.
    const token = document.cookie.match(/csrftoken=(\w+)/);
    if (detail.verb === "post" && token) detail.parameters.csrfmiddlewaretoken = token[1];
    // Where every tap is meant, such as a tracker's plus, each brings a key of its own.
    if ("repeats" in detail.elt.dataset) detail.parameters.once = newKey();
  });
  on("htmx:beforeRequest", ({ detail }) => {
    detail.requestConfig.editsSent = detail.elt.dataset.dirty;
  });
  on("htmx:beforeOnLoad", ({ detail: { xhr, elt: form, requestConfig } }) => {
    if (xhr.status >= 400) return;
    clearTrouble();
    if (requestConfig.verb !== "post" || form.tagName !== "FORM") return;
    if (form.elements.once) form.elements.once.value = newKey();
    if (xhr.status === 204 && form.dataset.dirty === requestConfig.editsSent) {
      delete form.dataset.dirty;
      form.dataset.saved = "";
    }
  });

  on("htmx:sendError", () => report("Tenday cannot be reached. What you typed is still here: try again in a moment."));
  on("htmx:responseError", ({ detail: { xhr } }) => {
    const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
    if (xhr.status === 401) report("Your sign-in has lapsed. What you typed is still here.", true);
    else report(explained || `That did not go through (error ${xhr.status}). What you typed is still here.`);
  });

  on("tenday:toast", ({ detail }) => toast(detail.message));
  on("tenday:done", ({ detail, target }) => {
    if (detail.open) htmx.ajax("get", detail.open, dialog);
    else if (dialog.contains(target)) dialog.close();
    toast(detail.message);
  });

  on("htmx:afterSwap", ({ target }) => target === dialog && !dialog.open && dialog.showModal());
  // After htmx's own turn, which would give the focus to an autofocus field instead of an error.
  on("htmx:afterSettle", ({ target }) => {
    if (target !== dialog && target.id !== "page-form") return;
    const wanted = ['[aria-invalid="true"]:not(fieldset)', ".errors[tabindex]", "[data-attention]", "[autofocus]", "h2[tabindex]"];
    wanted.map((selector) => target.querySelector(selector)).find(Boolean)?.focus();
  });
  dialog.addEventListener("close", () => {
    document.body.prepend(trouble);
    if (!dialog.open) dialog.replaceChildren();
  });

  on("click", (event) => {
    const { target } = event;
    const untouchedBackdrop = target === dialog && !dialog.querySelector("[data-dirty]");
    if (untouchedBackdrop || (target.closest("[data-close]") && dialog.contains(target))) {
      event.preventDefault();
      dialog.close();
    }
    if (target.closest("#trouble button")) clearTrouble();
  });
})();
