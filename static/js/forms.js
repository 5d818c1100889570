// Sending forms: once only, and never failing in silence.
(() => {
  "use strict";
  const REPEAT_GUARD_MS = 500;
  const PATIENCE_MS = 8000;
  const OVERDUE = "Tenday has not answered yet. There is no need to send it again.";
  const on = (name, listener, capture = false) => document.addEventListener(name, listener, capture);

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
    const overdue = setTimeout(() => htmx.trigger(document.body, "tenday:trouble", { message: OVERDUE }), PATIENCE_MS);
    busy.add(form);
    // Before htmx acts on the reply, which may take the form away.
    xhr.addEventListener("readystatechange", () => {
      if (xhr.readyState !== XMLHttpRequest.DONE) return;
      clearTimeout(overdue);
      if (!xhr.status || xhr.status >= 400) return release();
      htmx.trigger(document.body, "tenday:trouble-over");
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
})();
