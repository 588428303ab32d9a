// An invitation's secret is in the address's fragment, which only a script can send to the server.
(async () => {
  const form = document.querySelector("form[data-invitation]");
  if (!form) return;
  // Not "hashchange": opening the same link again changes nothing, yet cancels this page's leaving.
  addEventListener("popstate", () => location.reload());
  if (!location.hash) return;
  form.elements.invitation.value = location.href;
  form.style.visibility = "hidden";
  try {
    // Submitting the form would leave a page in the history that Back could not get past.
    const answer = await fetch(`${document.body.dataset.root}/join`, { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "manual" });
    if (answer.type === "opaqueredirect") return location.replace(`${document.body.dataset.root}/`);
    const shown = new DOMParser().parseFromString(await answer.text(), "text/html");
    form.replaceWith(...shown.querySelector("main").children);
  } catch {
    form.style.visibility = "";
  }
})();
