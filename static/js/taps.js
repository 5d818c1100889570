// A tracker's plus and minus, where every tap is meant. Each is noted as it is made, with a key of its own,
// and sent in turn, so it is safe to send again until it is answered.
(() => {
  "use strict";
  const TRIES = 4;
  const RETRY_MS = 1500;
  const waiting = [];

  const send = ({ address, body }) =>
    fetch(address, { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true });

  async function deliver(tap) {
    for (let tries = 1; tries <= TRIES; tries++) {
      try {
        return await send(tap);
      } catch {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    return null;
  }

  async function work() {
    while (waiting.length) {
      const reply = await deliver(waiting[0]);
      if (reply?.status === 204) {
        waiting.shift();
        htmx.trigger(document.body, "tenday:done", JSON.parse(reply.headers.get("HX-Trigger"))["tenday:done"]);
      } else {
        const message = `${waiting.splice(0).length === 1 ? "A tap" : "Some taps"} may not have counted. Check the number.`;
        const cause = reply?.status === 403 ? await reply.text() : "";
        htmx.trigger(document.body, "tenday:trouble", { message: cause || message, link: reply?.status === 401 && "sign-in" });
      }
    }
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!("repeats" in form.dataset)) return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form, event.submitter));
    if (waiting.push({ address: form.action, body }) === 1) work();
  });
  addEventListener("pagehide", () => waiting.splice(0).forEach(send));
})();
