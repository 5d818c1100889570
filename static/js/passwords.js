// A new password is typed only once, so its owner may look at it.
(() => {
  "use strict";
  const fields = (form) => form.querySelectorAll('[autocomplete$="-password"]');

  document.addEventListener("change", ({ target }) => {
    if (!("showsPasswords" in target.dataset)) return;
    for (const field of fields(target.form)) field.type = target.checked ? "text" : "password";
  });
  // A browser would remember a text field's content among its suggestions.
  document.addEventListener("submit", ({ target: form }) => {
    for (const field of fields(form)) field.type = "password";
    for (const box of form.querySelectorAll("[data-shows-passwords]")) box.checked = false;
  }, true);
})();
