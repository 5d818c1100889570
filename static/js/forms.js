// Sending forms: once only, in a dialog where asked, and never failing in silence.
(() => {
  "use strict";
  const REPEAT_GUARD_MS = 500;
  const PATIENCE_MS = 8000;
  const TOAST_MS = 5000;
  const UNREACHABLE = "Tenday cannot be reached. What you typed is still here: try again in a moment.";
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

  function report(message, link = "") {
    trouble.querySelector(".message").textContent = message;
    for (const each of trouble.querySelectorAll("a")) each.hidden = each.dataset.link !== link;
    (dialog.open ? dialog : document.body).prepend(trouble);
    trouble.hidden = false;
  }

  function clearTrouble() {
    trouble.hidden = true;
    document.body.prepend(trouble);
  }

  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  // Signing in again, in another tab, changes the token that this page was drawn with.
  function renewToken(form) {
    const token = document.cookie.match(/csrftoken=(\w+)/);
    if (token && form.elements.csrfmiddlewaretoken) form.elements.csrfmiddlewaretoken.value = token[1];
  }
  on("htmx:configRequest", ({ detail }) => {
    const form = detail.elt.closest("form");
    if (detail.verb !== "post" || !form) return;
    renewToken(form);
    detail.parameters.csrfmiddlewaretoken = form.elements.csrfmiddlewaretoken.value;
  });

  // A repeat is dropped while the form is on its way, and until the page shows what it did. It is also
  // dropped for half a second, since a quick reply comes before the second click of a double click.
  const busy = new Set();
  let lastSubmit = { at: -Infinity, action: "" };
  on("submit", (event) => {
    const form = event.target;
    if (form.getAttribute("method") !== "post") return;
    renewToken(form);
    if ("repeats" in form.dataset) {
      form.elements.once.value = newKey(); // Every tap is meant, so each has a key of its own.
      return;
    }
    const action = form.getAttribute("action") + (event.submitter?.value ?? "");
    if (busy.has(form) || (action === lastSubmit.action && event.timeStamp - lastSubmit.at < REPEAT_GUARD_MS)) {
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
  on("input", ({ target: { form, name } }) => {
    if (form && name) form.dataset.dirty = Number(form.dataset.dirty ?? 0) + 1;
  });

  on("htmx:beforeRequest", ({ detail: { elt: form, xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post" || form.tagName !== "FORM") return;
    const editsSent = form.dataset.dirty;
    const release = () => busy.delete(form);
    const overdue = setTimeout(() => report("Tenday has not answered yet. There is no need to send it again."), PATIENCE_MS);
    busy.add(form);
    // Before htmx acts on the reply, which may take the form away.
    xhr.addEventListener("readystatechange", () => {
      if (xhr.readyState !== XMLHttpRequest.DONE) return;
      clearTimeout(overdue);
      if (!xhr.status || xhr.status >= 400) return release();
      clearTrouble();
      if (xhr.status === 204 || xhr.getResponseHeader("HX-Redirect")) setTimeout(release, PATIENCE_MS);
      // The old page stays until the next has loaded, and its key must go on counting as sent.
      if (xhr.getResponseHeader("HX-Redirect")) return delete form.dataset.dirty;
      if (form.elements.once) form.elements.once.value = newKey();
      if (xhr.status !== 204) return release();
      if (form.dataset.dirty === editsSent) {
        delete form.dataset.dirty;
        form.dataset.saved = "";
      }
      document.addEventListener("tenday:redrawn", release, { once: true });
    });
  });
  addEventListener("pageshow", () => busy.clear());

  on("htmx:sendError", () => report(UNREACHABLE));
  on("tenday:connected", () => {
    if (!trouble.hidden && trouble.textContent.includes(UNREACHABLE)) report("Connected again. Try that once more.");
  });
  on("htmx:responseError", ({ detail: { xhr } }) => {
    const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
    if (xhr.status === 401) report("Your sign-in has lapsed. What you typed is still here.", "sign-in");
    else report(explained || `That did not go through (error ${xhr.status}). What you typed is still here.`);
  });

  on("tenday:trouble", ({ detail }) => report(detail.message, detail.link));
  on("tenday:toast", ({ detail }) => toast(detail.message));
  on("tenday:done", ({ detail, target }) => {
    if (detail.open) htmx.ajax("get", detail.open, dialog);
    // An edit that went on while it was being saved stays open, to be saved again.
    else if (dialog.contains(target) && !(target.elements?.was && target === unsaved())) dialog.close();
    toast(detail.message);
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
    document.body.prepend(trouble);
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
    report("This is not saved yet. Choose Cancel to leave without it.");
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
      if (dialog.contains(trouble)) clearTrouble();
      dialog.close();
    }
    if (target.closest("#trouble button")) clearTrouble();
  });
})();
