// The grids. What is being typed lives in a form beside the table, and its cell is known by its row's
// and column's names, so the table can be replaced or reordered under it at any moment.
(() => {
  const grid = document.getElementById("grid");
  if (!grid) return;
  const frame = grid.querySelector(".grid-frame"), editor = grid.querySelector(".grid-editor");
  const answers = grid.querySelector(".grid-answers"), chooser = grid.querySelector(".grid-columns div");
  const { typed, why, fill, token } = editor.elements, whyLink = editor.querySelector("a");
  const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  // `draft` is the cell being typed in, with what it held when the typing began.
  let place, draft, focused, sending = Promise.resolve(), unanswered = 0;

  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const heads = () => [...frame.querySelector("thead tr").cells];
  const rows = () => [...frame.querySelectorAll("thead tr, tr[data-row]")];
  const headOf = (cell) => heads()[cell.cellIndex];
  const shown = (row) => [...row.cells].filter((cell) => !cell.hidden);
  const placeOf = (cell) => ({ row: cell.parentNode.dataset.row, column: headOf(cell).dataset.column });
  const cellAt = (at) => at && rows().find((row) => row.dataset.row === at.row)
    ?.cells[heads().findIndex((head) => head.dataset.column === at.column)];
  const textOf = (cell) => (cell.firstChild?.nodeType === Node.TEXT_NODE ? cell.firstChild.data : "");
  const isOpen = (cell) => Boolean(cell?.matches("td:not(.none, .fixed)"));
  const editOf = (cell, text) => ({ ...placeOf(cell), was: textOf(cell), typed: text });

  // The order and the hidden columns are this device's own.
  const keptAs = `grid ${document.body.dataset.root} ${grid.dataset.subject}`;
  const kept = { sort: "", hidden: [] };
  try { Object.assign(kept, JSON.parse(localStorage.getItem(keptAs))); } catch { /* Storage is switched off. */ }
  function keep(more) {
    Object.assign(kept, more);
    try { localStorage.setItem(keptAs, JSON.stringify(kept)); } catch { /* It lasts for this page. */ }
  }

  function dress() {
    const hidden = heads().map((head) => kept.hidden.includes(head.dataset.column));
    for (const row of frame.querySelectorAll("tr")) for (const cell of row.cells) cell.hidden = hidden[cell.cellIndex];
    for (const link of frame.querySelectorAll("a")) link.tabIndex = -1;
    const cell = cellAt(place), hadFocus = focused && !focused.isConnected && document.activeElement === document.body;
    if (cell && !cell.hidden) return select(cell, hadFocus, false);
    for (const other of frame.querySelectorAll("th[tabindex], td[tabindex]")) other.removeAttribute("tabindex");
    const first = shown(rows()[1] || rows()[0]);
    (first[1] || first[0]).tabIndex = 0;
    editor.hidden = !draft;
  }

  function select(cell, focus = true, scroll = true) {
    const others = [...frame.querySelectorAll("th[tabindex], td[tabindex]")].filter((it) => it !== cell);
    place = placeOf(cell);
    cell.tabIndex = 0;
    cell.ariaSelected = "true";
    if (focus) cell.focus({ preventScroll: true });
    for (const other of others) for (const name of ["tabindex", "aria-selected", "data-typed"]) other.removeAttribute(name);
    describe(cell);
    if (scroll) cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function describe(cell) {
    const head = headOf(cell), open = isOpen(cell), choices = head.dataset.choices?.split("\n") || [];
    editor.hidden = !cell.matches("td");
    editor.querySelector("label").textContent = `${place.row}, ${head.textContent.trim()}`;
    for (const control of editor.querySelectorAll("input, button")) control.hidden = !open;
    typed.placeholder = cell.matches(".words") || choices.length ? textOf(cell) : "+25, -3 or 40";
    typed.list.replaceChildren(...choices.map((value) => make("option", { value })));
    whyLink.hidden = cell.matches(".none") || !(cell.dataset.why || head.dataset.why || grid.dataset.subject === "projects");
    whyLink.href = cell.dataset.why || [cell.parentNode.dataset.why, head.dataset.why].filter(Boolean).join("&");
    if (draft) cell.dataset.typed = typed.value;
    else delete cell.dataset.typed;
  }

  function begin(text) {
    const cell = cellAt(place);
    if (!isOpen(cell)) return;
    draft ||= editOf(cell);
    typed.value = text ?? (typed.value || (cell.matches(".words") ? textOf(cell) : ""));
    describe(cell);
    typed.focus({ preventScroll: true });
  }

  function endDraft() {
    draft = null;
    typed.value = why.value = "";
    if (cellAt(place)) describe(cellAt(place));
  }

  function record() {
    const cell = cellAt(draft), clears = cell?.matches(".words") && draft.was;
    if (draft && (typed.value.trim() || clears)) write([{ ...draft, typed: typed.value }], why.value);
    endDraft();
  }

  function neighbour(cell, down, right) {
    const row = rows()[rows().indexOf(cell.parentNode) + down];
    return row && shown(row)[shown(cell.parentNode).indexOf(cell) + right];
  }

  function following(cell, step) {
    const cells = rows().slice(1).flatMap((row) => shown(row).slice(1));
    return cells.includes(cell) ? cells[cells.indexOf(cell) + step] : neighbour(cell, 0, step);
  }

  function recordAndMove(next) {
    const cell = cellAt(place);
    record();
    if (cell) select(next(cell) || cell);
  }

  // A receipt gives way to the next. A question or a refusal stays until it is dealt with.
  function show(answer, actions = {}, stays = false) {
    if (stays) answer.append(button(answer.matches(".warning") ? "Leave it" : "Dismiss", "dismiss"));
    else answers.querySelector("[data-receipt]")?.remove();
    answer.toggleAttribute("data-receipt", !stays);
    answer.addEventListener("click", ({ target }) => {
      if (!target.dataset.does) return;
      answer.remove();
      if (draft) typed.focus();
      else cellAt(place)?.focus({ preventScroll: true });
      actions[target.dataset.does]?.(target);
    });
    answers.append(answer);
    return answer;
  }

  function button(label, does) {
    const made = make("button", { type: "button" }, label);
    made.dataset.does = does;
    return made;
  }

  const notice = (look, text, ...buttons) => make("div", { className: `notice ${look}`, role: "alert" }, make("p", {}, text), ...buttons);
  const ask = (text, buttons, actions) => show(notice("warning", text, ...buttons), actions, true).querySelector("button").focus();

  // One at a time, in the order typed. Trying again keeps the key, so nothing is written twice.
  function send(address, fields, actions = {}) {
    fields = { key: crypto.getRandomValues(new Uint32Array(4)).join("-"), ...fields };
    const again = (more) => send(address, { ...fields, ...more }, actions);
    unanswered++;
    sending = sending.then(async () => {
      let answer, ok = false;
      try {
        const response = await fetch(address, { method: "POST", body: new URLSearchParams({ ...fields, token: token.value }) });
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        answer = page.querySelector("[data-answer]");
        ok = response.ok && Boolean(answer);
        answer ||= notice("refusal", page.querySelector("main p").textContent, button("Try again", "again"));
      } catch {
        answer = notice("refusal", "The server did not answer. What you typed is kept here.", button("Try again", "again"));
      }
      unanswered--;
      if (!ok && actions.retype && !answer.matches(".warning")) answer.append(button("Change it", "retype"));
      show(answer, {
        ...actions,
        again: () => again(),
        override: () => again({ override: fields.why || "Typed in the grid" }),
        overwrite: () => again({ edits: JSON.stringify(JSON.parse(fields.edits).map((it) => ({ ...it, was: null }))) }),
        undo: (pressed) => send(pressed.dataset.address, {}),
      }, !ok);
      await refresh();
    });
  }

  function write(edits, reason) {
    const retype = () => {
      if (!cellAt(edits[0])) return;
      record();
      select(cellAt(edits[0]));
      begin(edits[0].typed);
      why.value = reason;
    };
    send(editor.getAttribute("action"), { edits: JSON.stringify(edits), why: reason }, edits.length === 1 ? { retype } : {});
  }

  async function refresh() {
    try {
      const newer = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
      // The page may have followed a later write meanwhile.
      if (parseInt(newer.body.dataset.mark) < parseInt(document.body.dataset.mark)) return;
      for (const id of ["grid-table", "grid-more"]) document.getElementById(id).replaceWith(newer.getElementById(id) || document.getElementById(id));
    } catch {
      // It catches up with everything else, once the server is back.
    }
  }

  function sortBy(sort) {
    const address = new URL(location.href);
    address.searchParams.set("sort", sort);
    address.searchParams.delete("skip");
    history.replaceState(history.state, "", address);
    keep({ sort });
    refresh();
  }

  function fillColumn() {
    const text = typed.value.trim(), reason = why.value, cell = cellAt(place);
    if (!text || !cell) return begin();
    const cells = [...frame.querySelectorAll("tbody tr")].map((row) => row.cells[cell.cellIndex]).filter(isOpen);
    const edits = cells.map((it) => editOf(it, text));
    ask(`Put ${text} in ${headOf(cell).textContent.trim()} for each of the ${edits.length} on this page?`, [button("Fill", "fill")], {
      fill: () => { endDraft(); select(cellAt(place) || cell); write(edits, reason); },
    });
  }

  function paste(event) {
    const text = event.clipboardData.getData("text/plain").replace(/\r?\n$/, ""), start = cellAt(place);
    if (!start?.matches("td") || (event.target === typed && !/[\t\n]/.test(text))) return;
    event.preventDefault();
    if (!/[\t\n]/.test(text)) return begin(text);
    const pairs = text.split(/\r?\n/)
      .flatMap((line, down) => line.split("\t").map((value, right) => [neighbour(start, down, right), value.trim()]))
      .filter(([, value]) => value);
    if (!pairs.every(([cell]) => isOpen(cell))) {
      return show(notice("refusal", "That reaches past the grid, or into a cell that cannot be typed in. Nothing was recorded."), {}, true);
    }
    const reason = why.value, edits = pairs.map(([cell, value]) => editOf(cell, value));
    const signed = pairs.map(([cell, value]) => !cell.matches(".words") && /^[-+−]/.test(value));
    endDraft();
    start.focus();
    if (!signed.includes(true)) return write(edits, reason);
    // In a spreadsheet, -1 is a value. Here it may as well be a step down.
    ask("Some of these have a plus or a minus. Are they changes, or the new values?", [button("Changes", "changes"), button("New values", "values")], {
      changes: () => write(edits, reason),
      values: () => write(edits.map((edit, at) => ({ ...edit, typed: (signed[at] ? "=" : "") + edit.typed })), reason),
    });
  }

  frame.addEventListener("focusin", ({ target }) => {
    const cell = target.closest("td, th");
    if (!cell || !rows().includes(cell.parentNode)) return;
    focused = cell;
    if (cell.ariaSelected !== "true") { record(); select(cell, false, false); }
  });
  frame.addEventListener("click", (event) => {
    const cell = event.target.closest("td, th"), link = event.target.closest("thead a");
    if (link) { event.preventDefault(); return sortBy(new URL(link.href).searchParams.get("sort")); }
    if (!cell?.matches("tr[data-row] td")) return;
    if (cell !== cellAt(place)) record();
    select(cell);
    if (draft || event.detail > 1) begin();
  });
  document.addEventListener("pointerdown", ({ target }) => { if (!frame.contains(target)) focused = null; });

  frame.addEventListener("keydown", (event) => {
    const cell = event.target.closest("td, th"), { key } = event;
    if (!cell) return;
    // AltGr, which some keyboards need for a plain character, reports both Ctrl and Alt.
    const commands = event.metaKey || (event.ctrlKey && !event.altKey);
    const goTo = (next) => { if (next) { record(); select(next); } };
    if (commands && key === "z") answers.querySelector("[data-does=undo]")?.click();
    else if (commands || (event.altKey && key.length > 1)) return;
    else if (key in ARROWS) goTo(neighbour(cell, ...ARROWS[key]));
    else if (key === "Home" || key === "End") goTo(shown(cell.parentNode).at(key === "Home" ? 0 : -1));
    else if (key === "Tab" && following(cell, event.shiftKey ? -1 : 1)) goTo(following(cell, event.shiftKey ? -1 : 1));
    else if (key === "Escape") (editor.hidden || whyLink.hidden ? chooser.previousElementSibling : whyLink).focus();
    else if (cell.matches("th")) { if (key === "Enter") cell.querySelector("a").click(); else return; }
    else if (key === "?" || (key === "Enter" && !isOpen(cell))) whyLink.hidden || whyLink.click();
    else if (key === "Enter" || key === "F2") begin();
    else if (key === "Delete" || key === "Backspace") begin("");
    else if (key.length === 1) begin(key);
    else return;
    event.preventDefault();
  });
  document.addEventListener("paste", (event) => {
    if (event.target === typed || frame.contains(document.activeElement)) paste(event);
  });

  typed.addEventListener("input", () => begin(typed.value));
  editor.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.isComposing || !target.matches("input")) return;
    if (key === "Escape") { endDraft(); cellAt(place)?.focus(); }
    else if (target !== typed) return;
    else if (key === "Enter" && event.shiftKey) why.focus();
    else if (key === "Enter" && (event.ctrlKey || event.metaKey)) fillColumn();
    else if (key === "Tab" && typed.value) recordAndMove((cell) => following(cell, event.shiftKey ? -1 : 1));
    else if (ARROWS[key]?.[0] && !typed.list.options.length) recordAndMove((cell) => neighbour(cell, ...ARROWS[key]));
    else return;
    event.preventDefault();
  });
  fill.addEventListener("click", fillColumn);

  grid.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.method !== "post") return;
    event.preventDefault();
    event.stopPropagation();
    if (form === editor) return recordAndMove((cell) => neighbour(cell, 1, 0));
    const { name, player } = form.elements, row = { name: name.value, player: player?.value || "" };
    const retype = () => { name.value = row.name; if (player) player.value = row.player; name.focus(); };
    send(form.getAttribute("action"), row, { retype });
    form.reset();
    name.focus();
  });

  chooser.parentNode.addEventListener("toggle", () => chooser.replaceChildren(...heads().slice(1).map((head) => {
    const { column } = head.dataset, box = make("input", { type: "checkbox", checked: !head.hidden });
    box.onchange = () => {
      keep({ hidden: [...kept.hidden.filter((it) => it !== column), ...(box.checked ? [] : [column])] });
      dress();
    };
    return make("label", { className: "tick" }, box, head.textContent.trim());
  })));

  addEventListener("beforeunload", (event) => (unanswered || typed.value) && event.preventDefault());
  new MutationObserver(dress).observe(frame, { childList: true });
  dress();
  if (kept.sort && !/[?&](sort|skip)=/.test(location.search)) sortBy(kept.sort);
})();
