// Spending skill points. A tap moves its number at once, within stops that the server works out.
(() => {
  "use strict";
  const byId = (id) => document.getElementById(id);

  // Before the stepper moves: a tap that can go no further says why.
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-stop]");
    if (!button) return;
    const { value, dataset } = button.parentElement.querySelector("input");
    const stopped = button.dataset.step > 0 ? Number(value) >= dataset.max : Number(value) <= dataset.min;
    byId("rank-stop").textContent = stopped ? button.dataset.stop : "";
  }, true);

  // The numbers on the page may be some taps ahead of the answer, so they are left alone.
  const callbacks = { beforeAttributeUpdated: (name) => name !== "value" };
  document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (target.id !== "rank-preview" || !detail.successful) return;
    const fresh = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
    for (const id of ["rank-rows", "rank-tally"]) Idiomorph.morph(byId(id), fresh.getElementById(id), { callbacks });
  });
})();
