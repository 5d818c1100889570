// Small comforts: steppers, menus, copy and print buttons, and times in the reader's zone.
(() => {
  "use strict";

  function step(button) {
    const input = button.parentElement.querySelector("input");
    const { min = -Infinity, max = Infinity } = input.dataset;
    const value = parseInt(input.value.replace("−", "-").replace(/[, ]/g, ""), 10) || 0;
    input.value = Math.min(Math.max(value + Number(button.dataset.step), min), max);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async function copy(button) {
    const source = document.getElementById(button.dataset.copy);
    source.select();
    // The clipboard API exists only on HTTPS, and a table's own Wi-Fi has none.
    if (navigator.clipboard) await navigator.clipboard.writeText(source.value);
    else document.execCommand("copy");
    htmx.trigger(button, "tenday:toast", { message: "Copied." });
  }

  function closeMenus(except) {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (menu === except) continue;
      if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
      menu.open = false;
    }
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.step) step(button);
    if (button?.dataset.copy) copy(button);
    if (button && "print" in button.dataset) print();
    closeMenus(target.closest("summary")?.parentElement);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeMenus();
    // Enter in a picker's search box must not send the form around it.
    if (event.key === "Enter" && "search" in event.target.dataset) event.preventDefault();
  });
  // A search may choose another option, and a preview that listens to the form should follow.
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.tagName === "SELECT") target.dispatchEvent(new Event("input", { bubbles: true }));
    // A list that has just been made longer is wanted next.
    if (target.tagName === "OPTION") target.closest("select").focus();
  });

  const exact = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const relative = new Intl.RelativeTimeFormat("en");
  function showTimes() {
    for (const time of document.querySelectorAll("time[datetime]")) {
      const moment = new Date(time.dateTime);
      const minutes = Math.floor((Date.now() - moment) / 60000);
      time.title = exact.format(moment);
      let text = time.title;
      if (minutes >= -1 && minutes < 60) text = minutes < 1 ? "just now" : relative.format(-minutes, "minute");
      if (time.textContent !== text) time.textContent = text;
    }
  }
  for (const name of ["htmx:afterSwap", "tenday:morphed"]) document.addEventListener(name, showTimes);
  setInterval(showTimes, 30000);
  showTimes();
})();
