// Telling the reader what happened: a toast when it worked, and a lasting line when it did not.
(() => {
  "use strict";
  const TOAST_MS = 5000;
  const UNREACHABLE = "Tenday cannot be reached. What you typed is still here: try again in a moment.";
  const dialog = document.getElementById("dialog");
  const trouble = document.getElementById("trouble");
  const on = (name, listener) => document.addEventListener(name, listener);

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
  on("tenday:done", ({ detail }) => toast(detail.message));
  on("tenday:trouble-over", clearTrouble);
  trouble.querySelector("button").addEventListener("click", clearTrouble);
  // Before dialog.js empties it.
  dialog.addEventListener("close", () => dialog.open || document.body.prepend(trouble));
})();
