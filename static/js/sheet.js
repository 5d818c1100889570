// Finding a skill on the sheet, and marking the one that is in the roll panel.
(() => {
  "use strict";
  const search = () => document.getElementById("find-skill");
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  function filter() {
    const words = plain(search().value).split(/\s+/).filter(Boolean);
    const rows = [...document.querySelectorAll("[data-find]")];
    for (const row of rows) row.hidden = !words.every((word) => plain(row.dataset.find).includes(word));
    const found = rows.filter((row) => !row.hidden);
    document.getElementById("no-skill").hidden = found.length > 0;
    // "tra" is in "Find Traps" too, but a skill's own name comes first.
    return found.find((row) => plain(row.dataset.find).startsWith(words.join(" "))) ?? found[0];
  }

  function markOpenSkill() {
    const open = document.querySelector("#panel [data-skill]")?.dataset.skill;
    for (const skill of document.querySelectorAll(".skill")) skill.ariaCurrent = skill.id === `skill-${open}` ? "true" : null;
  }

  document.addEventListener("input", ({ target }) => target === search() && filter());
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.matches("input, textarea, select") && !document.querySelector("dialog[open]")) {
      event.preventDefault();
      search().focus();
      search().select();
    } else if (event.key === "Enter" && event.target === search()) {
      filter()?.querySelector("a[href]")?.click();
    }
  });
  document.addEventListener("tenday:morphed", () => {
    filter();
    markOpenSkill();
  });
  for (const name of ["htmx:afterSwap", "tenday:panel-closed"]) document.addEventListener(name, markOpenSkill);
})();
