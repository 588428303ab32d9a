// Users' text only ever becomes text nodes here.
const SCREENFUL = 50, CROWD = 6;
const byId = (id) => document.getElementById(id);
const rightToLeft = new RegExp(given.rightToLeft);
// Each is its label, value, value in words and address, and for a derived stat its working.
const numbers = JSON.parse(byId("numbers").textContent);

// `applied` is the order in which entries moved the numbers. A late entry makes the two differ.
const applied = [];
for (const block of document.querySelectorAll("script.entries")) {
  for (const entry of JSON.parse(block.textContent)) applied.push(entry);
  block.remove();
}
const entered = [...applied].sort((a, b) => a.entry - b.entry);
// For each entry, the undos and redos that name it. One that was restored bears no mark of them.
const REVERSALS = { undo: "undone", redo: "restored" }, reversals = new Map();
const numbered = new Map(entered.map((it) => [it.entry, it]));
for (const it of entered.filter((it) => it.kind in REVERSALS)) {
  const named = it.targets.flatMap((target) => [target, ...(numbered.get(target)?.kind === "undo" ? numbered.get(target).targets : [])]);
  for (const target of named) {
    const verb = numbered.get(target)?.kind === "undo" ? "taken back" : REVERSALS[it.kind];
    reversals.set(target, [...(reversals.get(target) ?? []), [verb, it.entry]]);
  }
}
const marksOn = (it) => [...new Map([...(reversals.get(it.entry) ?? []), ...(it.marks ?? [])].map((mark) => [mark[1], mark])).values()];
const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

// What is listed, oldest first, with how many are on screen and which number is being explained.
let found = [], shown = 0, explained = null;

const grouped = (number) => number.toLocaleString("en", { maximumFractionDigits: 4 });
const signed = (number) => (number < 0 ? "−" : "+") + grouped(Math.abs(number));
const counted = (count) => `${grouped(count)} ${count === 1 ? "entry" : "entries"}`;

// Left alone, a right-to-left name draws the number after it to its other side.
const apart = (text) => Object.assign(document.createElement("bdi"), { textContent: text });
const isolated = (text) => text.split(rightToLeft).map((it, at) => (at % 2 ? apart(it) : it));

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.flatMap((it) => (typeof it === "string" ? isolated(it) : it)));
  return node;
}

function link(hash, text, className) {
  return Object.assign(make("a", className, make("span", "", text)), { href: hash });
}

function changeLines(changes) {
  const lines = new Map();
  for (const [subject, phrase, number] of changes) {
    if (lines.has(subject)) lines.get(subject).append(", ");
    else lines.set(subject, make("p", "change", make("b", "", subject), " "));
    lines.get(subject).append(number === undefined ? make("span", "", phrase) : link(numbers[number][3], phrase));
  }
  if (lines.size <= CROWD) return [...lines.values()];
  const summary = make("summary", "", `${grouped(lines.size)} sheets and tallies changed`);
  return [make("details", "", summary, ...lines.values())];
}

function stamp(it) {
  const session = it.session ? ` · session ${it.session}` : "";
  const line = make("p", "stamp", `${it.by} · ${clock.format(new Date(it.time))}${session}`);
  const tag = (text, entry) => line.append(" ", link(`#entry-${entry}`, `${text} #${entry}`, "tag"));
  if (it.before) tag("belongs before", it.before);
  for (const [verb, by] of marksOn(it)) tag(`${verb} by`, by);
  if (it.targets?.length) tag("see", it.targets[0]);
  if (it.secret) line.append(" ", make("span", "tag", "secret"));
  return line;
}

const moveIn = (it) => it.changes?.find((change) => change[2] === explained);
const onceIn = (it) => it.once?.find(([number]) => number === explained);

function row(it) {
  const lines = (texts, className) => (texts ?? []).map((text) => make("p", className, text));
  const body = make(
    "div", "",
    make("p", "summary", it.summary),
    ...lines(it.why && [apart(it.why)], "why"),
    ...lines(it.notes, "faint"),
    ...changeLines(it.changes ?? []),
    ...lines(it.rulings, "ruling"),
    ...lines(it.first && [`At first: ${it.first.join(" · ")}`], "faint first"),
    stamp(it),
  );
  if (explained !== null && !moveIn(it)) {
    body.prepend(make("p", "move", make("s", "", onceIn(it)[1]), make("span", "faint", "not counted")));
  } else if (explained !== null) {
    const [, , , by, after, step = signed(by), balance = grouped(after)] = moveIn(it);
    body.prepend(make("p", "move", make("b", "", step), make("span", "faint", `makes ${balance}`)));
  }
  return make("li", it.struck && "struck", link(`#entry-${it.entry}`, `#${it.entry}`, "id"), body);
}

function showMore() {
  const end = found.length - shown;
  const batch = found.slice(Math.max(end - SCREENFUL, 0), end).reverse();
  byId("entries").append(...batch.map(row));
  shown += batch.length;
  byId("more").hidden = shown === found.length;
}

function list(entries, said, focus = "", number = null) {
  [found, shown, explained] = [entries, 0, number];
  byId("cards").replaceChildren();
  byId("share").hidden = true;
  byId("focus").hidden = !focus;
  byId("focus").firstChild.replaceChildren(...isolated(focus));
  byId("count").textContent = said;
  byId("entries").replaceChildren();
  showMore();
}

function showEntry(number) {
  const entry = numbered.get(number);
  if (!entry) return list([], "There is no such entry on this page.", `Entry ${number}`);
  const touches = (a, b) => marksOn(a).some(([, by]) => by === b.entry);
  const related = entered.filter((it) => touches(entry, it) || touches(it, entry));
  list([...related, entry], related.length ? "Below it is what corrects it, or what it corrects." : "", `Entry ${number}`);
  byId("share").hidden = false;
  byId("share").firstChild.value = new URL(`#entry-${number}`, location.href);
  byId("share").lastChild.textContent = "Copy link";
}

function showNumber(address) {
  explained = numbers.findIndex((it) => it[3] === address);
  if (explained < 0) return list([], "The link may be from another copy of the page. Pick the number again.", "No such number");
  const [label, , value, , working] = numbers[explained], entries = applied.filter((it) => moveIn(it) || onceIn(it));
  const count = entries.filter(moveIn).length, struck = entries.length - count;
  const said = count ? `From ${counted(count)}, newest first.` : working ?? "No entry that stands has moved it.";
  const rest = struck ? ` ${counted(struck)} no longer ${struck === 1 ? "counts" : "count"}.` : "";
  list(entries, said + rest, `${label}: ${value}`, explained);
}

function search() {
  const typed = byId("search").value.trim();
  if (/^#\d+$/.test(typed)) return showEntry(Number(typed.slice(1)));
  if (!typed) return list(entered, `${counted(entered.length)}, newest first.`);
  const hits = matching(entered, typed);
  list(hits, `Found in ${counted(hits.length)} of ${grouped(entered.length)}.`);
  const named = (card) => card.name + (card.former.length ? ` (once ${card.former.join(", ")})` : "");
  byId("cards").append(...matching(cards, typed).slice(0, CROWD).map((card) => link(`#card-${card.id}`, `${named(card)} ›`, "item")));
}

const folds = [...document.querySelectorAll("details")];

// Notes how the reader leaves the page, for Back to put it so again.
function remember(picked) {
  const open = folds.map((it) => it.open);
  history.replaceState({ typed: byId("search").value, shown, picked, open, top: scrollY }, "");
}

function follow() {
  const [, kind, rest] = /^#(why|entry)-(.+)$/.exec(location.hash) ?? [], left = history.state;
  const card = location.hash.startsWith("#card-") && byId(location.hash.slice(1));
  if (left || kind || location.hash === "#log") byId("search").value = left?.typed ?? "";
  if (!kind || left?.typed) search();
  else if (kind === "entry") showEntry(/^\d+$/.test(rest) ? Number(rest) : rest);
  else showNumber(location.hash);
  if (left) {
    folds.forEach((it, at) => (it.open = left.open[at]));
    while (shown < Math.min(left.shown, found.length)) showMore();
    document.links[left.picked]?.focus({ preventScroll: true });
    scrollTo(0, left.top);
  } else if (card) {
    card.closest("details")?.setAttribute("open", "");
    card.closest(".card").scrollIntoView();
    card.focus({ preventScroll: true });
  } else if (kind) {
    byId("log").scrollIntoView();
    byId("focus").firstChild.focus({ preventScroll: true });
  }
}

byId("plain").remove();
for (const part of document.querySelectorAll(".scripted")) part.hidden = false;
byId("search").addEventListener("input", search);
byId("search").addEventListener("change", () => remember(history.state?.picked));
byId("more").addEventListener("click", () => {
  const next = shown;
  showMore();
  byId("entries").children[next].firstChild.focus();
});
byId("share").lastChild.addEventListener("click", (event) => {
  byId("share").firstChild.select();
  // The newer clipboard is not offered to a page that is served without https.
  if (document.execCommand("copy")) event.target.textContent = "Copied";
});
addEventListener("scrollend", () => history.state && remember(history.state.picked));
// Unlike hashchange, this comes before the browser puts the scroll back.
addEventListener("popstate", follow);
addEventListener("click", (event) => {
  const picked = event.target.closest("a");
  if (!picked || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (picked.hash !== location.hash) return remember([...document.links].indexOf(picked));
  history.replaceState(null, "");
  follow();
});
addEventListener("beforeprint", () => document.querySelectorAll("details.sheet").forEach((it) => (it.open = true)));
follow();
