// A tap must not end on the browser's error page, and on plain http no service worker runs. So the
// page sends its forms itself, and stays as it is if no answer comes. Nor does the history then
// hold the answer to a POST, which Back could not fetch again.
(() => {
  const SENDING_MS = 30000, CHECKING_MS = 6000;
  // For this long after an answer, a link is followed with no check that the server is in reach.
  const TRUSTED_MS = 10000;
  let heardAt = Date.now(), sending = false;
  addEventListener("pageshow", () => {
    sending = false;
    document.querySelector("form[aria-busy]")?.removeAttribute("aria-busy");
  });

  async function reach(address, options, failure) {
    document.getElementById("no-network")?.remove();
    try {
      const answer = await fetch(address, options);
      // A proxy answers so for a server that is down.
      if ([502, 504].includes(answer.status)) throw new Error(answer.statusText);
      const body = await answer.blob();
      heardAt = Date.now();
      return { answer, body };
    } catch {
      heardAt = 0;
      const notice = Object.assign(document.createElement("p"), { id: "no-network", className: "notice warning" });
      notice.setAttribute("role", "alert");
      notice.textContent = `The server did not answer. ${failure}`;
      notice.onclick = () => notice.remove();
      document.querySelector("main").append(notice);
    }
  }

  const isInDoubt = () => !navigator.onLine || Date.now() - heardAt > TRUSTED_MS;
  async function goIfInReach(address) {
    const options = { cache: "no-store", signal: AbortSignal.timeout(CHECKING_MS) };
    const icon = document.querySelector("link[rel=icon]").href;
    if (await reach(icon, options, "Check your connection, and tap again.")) location.assign(address);
  }

  // On the window, so that a page's own handlers come first.
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const leaves = link.origin === location.origin && !link.getAttribute("href").startsWith("#");
    if (!leaves || link.target || link.hasAttribute("download") || !isInDoubt()) return;
    event.preventDefault();
    goIfInReach(link.href);
  });

  addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented) return;
    const setting = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
    const address = new URL(setting("action") ?? "", location.href), fields = new FormData(form);
    if (submitter?.name) fields.append(submitter.name, submitter.value);
    if ((setting("method") ?? "get") === "get" && isInDoubt()) {
      event.preventDefault();
      address.search = new URLSearchParams(fields);
      return goIfInReach(address);
    }
    if (setting("method") !== "post" || !fields.has("token")) return;
    event.preventDefault();
    if (sending) return;
    sending = true;
    form.setAttribute("aria-busy", "true");
    const options = setting("enctype") === "multipart/form-data"
      ? { body: fields }
      : { body: new URLSearchParams(fields), signal: AbortSignal.timeout(SENDING_MS) };
    const got = await reach(address, { method: "POST", ...options }, "What you typed is still here. Check your connection and send it again: it will count once.");
    if (got?.answer.redirected) return leaveFor(got.answer.url + address.hash);
    if (got?.answer.headers.has("content-disposition")) save(got);
    else if (got) show(await got.body.text(), address.hash);
    sending = false;
    form.removeAttribute("aria-busy");
  });

  function leaveFor(address) {
    if (address.split("#")[0] !== location.href.split("#")[0]) return location.assign(address);
    // A browser would only scroll.
    history.replaceState(null, "", address);
    location.reload();
  }

  function save({ answer, body }) {
    const download = /filename="?([^";]+)/.exec(answer.headers.get("content-disposition"))?.[1] ?? "";
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(body), download }).click();
  }

  function show(html, hash) {
    const newer = new DOMParser().parseFromString(html, "text/html");
    // The answer to a form cannot be fetched again, so it does not follow changes.
    for (const it of newer.querySelectorAll("[data-live]")) it.removeAttribute("data-live");
    document.title = newer.title;
    document.body.replaceChildren(...newer.body.childNodes);
    document.dispatchEvent(new Event("redrawn"));
    const news = document.querySelector("[role=alert]") ?? document.getElementById(hash.slice(1));
    const start = news ?? document.querySelector("h1") ?? document.body;
    scrollTo(0, 0);
    start.tabIndex = -1;
    start.focus();
  }
})();
