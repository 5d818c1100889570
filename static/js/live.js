// Keeps the page current. The stream only says that something changed; ordinary views say what.
(() => {
  "use strict";
  const SETTLE_MS = 400;
  const page = document.body.dataset;
  const signIn = document.querySelector("#trouble a").href;
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

  let busy = false;
  let wanted = false;
  let redrawWanted = false;

  async function get(url, headers) {
    const response = await fetch(url, { headers, cache: "no-store", signal: AbortSignal.timeout(15000) });
    if (!response.ok || response.url.startsWith(signIn)) throw response;
    return response;
  }

  function isInUse(form) {
    const focused = document.activeElement;
    const typing = form.contains(focused) && focused.matches("input:not([type=checkbox], [type=radio]), textarea, select");
    return "dirty" in form.dataset || (typing && !("saved" in form.dataset));
  }

  const leaveAlone = {
    beforeNodeMorphed(node) {
      if (node.nodeType !== Node.ELEMENT_NODE) return true;
      if (node.tagName === "FORM" && isInUse(node)) {
        htmx.trigger(node, "stale", {});
        return false;
      }
      // A key changes only when its form is answered, or a resend could count twice.
      return !("keep" in node.dataset) && node.getAttribute("name") !== "once";
    },
    beforeAttributeUpdated: (name, node) => !(name === "open" && node.tagName === "DETAILS"),
  };

  // Browsers' own scroll anchoring is missing in some, and in others holds on to the panel, which never moves.
  function firstInView() {
    return [...document.querySelectorAll("main [id]")].find((element) => {
      const { top, height } = element.getBoundingClientRect();
      return top >= 0 && top < innerHeight && height > 0 && !element.closest("#prompts, #panel");
    });
  }

  function morph(current, fresh) {
    const anchor = scrollY > 0 && firstInView();
    const place = anchor && anchor.getBoundingClientRect().top;
    const hadFocus = current.contains(document.activeElement);
    Idiomorph.morph(current, fresh, { callbacks: leaveAlone });
    if (hadFocus && document.activeElement === document.body) document.getElementById("main").focus({ preventScroll: true });
    htmx.process(current);
    announce("tenday:morphed");
    if (anchor?.isConnected) scrollBy(0, anchor.getBoundingClientRect().top - place);
  }

  async function redraw() {
    const address = location.href;
    const fresh = parse(await (await get(address)).text());
    if (address !== location.href) return redraw();
    for (const current of document.querySelectorAll("[data-live]")) {
      const replacement = fresh.getElementById(current.id);
      if (replacement) morph(current, replacement);
    }
    document.title = fresh.title;
    page.revision = fresh.body.dataset.revision;
    announce("tenday:redrawn");
    document.querySelectorAll("[data-keep] form, dialog form").forEach((form) => htmx.trigger(form, "stale", {}));
    await Promise.allSettled([...document.querySelectorAll("[data-follows]")].map(follow));
  }

  // A piece that is not part of the page, such as a roll in the dialog, and has an address of its own.
  async function follow(piece) {
    const fresh = parse(await (await get(piece.dataset.follows, { "HX-Request": "true" })).text());
    if (piece.isConnected) morph(piece, fresh.body.firstElementChild);
  }

  // A mere roll changes only the log, which comes with the answer. Anything more redraws the page.
  async function catchUp() {
    const log = document.getElementById("log");
    const known = Number(page.revision);
    const response = await get(`${page.catchUp}?since=${known}${log ? "&log" : ""}`, { "HX-Request": "true" });
    const [revision, state] = ["Revision", "State"].map((name) => Number(response.headers.get(`Tenday-${name}`)));
    if (revision === known) return;
    if (revision < known || state > known || document.querySelector("[data-follows-log]")) return redraw();
    if (log) morph(log, parse(await response.text()).getElementById("log"));
    page.revision = revision;
  }

  // One update at a time, so that nothing arrives twice or out of order.
  async function update() {
    wanted = true;
    if (busy) return;
    busy = true;
    try {
      while (wanted) {
        wanted = false;
        const step = redrawWanted ? redraw : catchUp;
        redrawWanted = false;
        await step();
      }
      announce("tenday:caught-up");
    } catch (failure) {
      announce("tenday:fell-behind", failure);
    } finally {
      busy = false;
    }
  }

  function redrawSoon() {
    redrawWanted = true;
    update();
  }
  document.addEventListener("tenday:done", redrawSoon);
  document.addEventListener("tenday:changed", update);
  // What was held back while a field had the focus is drawn once it lets go.
  document.addEventListener("stale", ({ target: form }) => {
    if (form.closest("[data-keep], dialog") || "dirty" in form.dataset) return;
    form.addEventListener("focusout", settle, { once: true });
  });
  function settle() {
    setTimeout(redrawSoon, SETTLE_MS);
  }
})();
