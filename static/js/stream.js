// Hears that the campaign has changed. A browser allows only six connections to one site, so a hidden tab
// holds none, and visible ones share that of whichever connected last.
(() => {
  "use strict";
  const RETRY_MS = 2000;
  const SILENCE_MS = 50000;
  const TAKE_OVER_MS = 300;
  const WORDS = { offline: "Not connected", lapsed: "Signed out", gone: "No longer here" };
  const address = document.body.dataset.stream;
  if (!address) return;

  const siblings = new BroadcastChannel(address);
  const state = document.documentElement.dataset;
  const announce = (name) => document.dispatchEvent(new Event(name));
  let stream, timer;
  let claimedAt = 0;
  let hearing = false;

  function show(connection) {
    state.connection = connection;
    document.getElementById("connection").textContent = WORDS[connection] ?? "";
    if (connection === "live") announce("tenday:connected");
  }

  function connectIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  function close() {
    clearTimeout(timer);
    stream?.close();
    stream = null;
    hearing = false;
  }

  function leave() {
    if (stream) siblings.postMessage({ news: "left" });
    close();
  }

  function lose(connection) {
    if (stream) siblings.postMessage({ news: "lost" });
    close();
    show(connection);
    connectIn(RETRY_MS * (1 + Math.random()));
  }

  // A connection that died in a sleeping phone raises no error; only the missing pings tell.
  function hear(news) {
    hearing = true;
    connectIn(SILENCE_MS);
    if (news === "changed") announce("tenday:changed");
  }

  function hearAndPassOn(news) {
    siblings.postMessage({ news });
    hear(news);
  }

  function connect() {
    leave();
    if (document.hidden || state.connection === "gone") return;
    claimedAt = Date.now() + Math.random();
    siblings.postMessage({ claimedAt });
    connectIn(SILENCE_MS);
    stream = new EventSource(address);
    stream.addEventListener("ping", () => hearAndPassOn("ping"));
    stream.onmessage = () => hearAndPassOn("changed");
    stream.onerror = () => {
      lose("offline");
      announce("tenday:changed"); // Asking tells a lost connection from a lapsed sign-in or a lost seat.
    };
  }

  siblings.onmessage = ({ data }) => {
    if (document.hidden || state.connection === "gone" || data.claimedAt < (stream ? claimedAt : 0)) return;
    if (data.claimedAt) {
      close();
      connectIn(SILENCE_MS);
    } else if (stream) {
      return;
    } else if (data.news === "left") {
      connectIn(TAKE_OVER_MS * Math.random());
    } else if (data.news === "lost") {
      lose("offline");
    } else {
      hear(data.news);
    }
  };

  document.addEventListener("tenday:caught-up", () => hearing && show("live"));
  document.addEventListener("tenday:fell-behind", ({ detail: failure }) => {
    if (failure.status === 403 || failure.status === 404) {
      leave();
      show("gone");
      const message = "This page is no longer open to you. It has been deleted, or your place in the campaign has changed.";
      htmx.trigger(document.body, "tenday:trouble", { message, link: "home" });
    } else {
      lose(failure.status === 401 || failure.redirected ? "lapsed" : "offline");
    }
  });
  document.addEventListener("tenday:rolled", () => hearing || announce("tenday:changed"));
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => lose("offline"));
  addEventListener("pagehide", leave);
  addEventListener("pageshow", connect);
})();
