"use strict";
// Users' text only ever becomes text nodes here.
const SCREENFUL = 50, CROWD = 6;
const byId = (id) => document.getElementById(id);
const numbers = JSON.parse(byId("numbers").textContent);

// `applied` is the order in which entries moved the numbers. A late entry makes the two differ.
const applied = [];
for (const block of document.querySelectorAll("script.entries")) {
  for (const entry of JSON.parse(block.textContent)) applied.push(entry);
  block.remove();
}
const entered = [...applied].sort((a, b) => a.entry - b.entry);
const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

// What is listed, oldest first, with how many are on screen and which number is being explained.
let found = [], shown = 0, explained = null;

const grouped = (number) => number.toLocaleString("en", { maximumFractionDigits: 4 });
const signed = (number) => (number < 0 ? "−" : "+") + grouped(Math.abs(number));
const counted = (count) => `${grouped(count)} ${count === 1 ? "entry" : "entries"}`;
const fold = (text) => text.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]/g, "");

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function link(hash, text, className) {
  return Object.assign(make("a", className, text), { href: hash });
}

function changeLines(changes) {
  const lines = new Map();
  for (const [subject, phrase, number] of changes) {
    if (lines.has(subject)) lines.get(subject).append(", ");
    else lines.set(subject, make("p", "change", make("b", "", subject), " "));
    lines.get(subject).append(number === undefined ? phrase : link(numbers[number][0], phrase));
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
  for (const [verb, by] of it.marks ?? []) tag(`${verb} by`, by);
  if (it.targets?.length) tag("see", it.targets[0]);
  if (it.secret) line.append(" ", make("span", "tag", "secret"));
  return line;
}

const moveIn = (it) => it.changes?.find((change) => change[2] === explained);

function row(it) {
  const lines = (texts, className) => (texts ?? []).map((text) => make("p", className, text));
  const body = make(
    "div", "",
    make("p", "summary", it.summary),
    ...lines(it.why && [it.why], "why"),
    ...lines(it.notes, "faint"),
    ...changeLines(it.changes ?? []),
    ...lines(it.rulings, "ruling"),
    stamp(it),
  );
  if (explained !== null) {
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
  byId("focus").hidden = !focus;
  byId("focus").firstChild.textContent = focus;
  byId("count").textContent = said;
  byId("entries").replaceChildren();
  showMore();
}

function wordsOf(it) {
  const changes = (it.changes ?? []).flatMap((change) => change.slice(0, 2));
  const marks = (it.marks ?? []).map((mark) => mark[0]);
  return (it.words ??= fold([it.summary, it.why, it.by, it.notes, it.rulings, marks, changes].join(" ")));
}

function showEntry(number) {
  const marks = entered.find((it) => it.entry === number)?.marks ?? [];
  const related = entered.filter((it) =>
    it.entry === number || marks.some(([, by]) => by === it.entry) || it.marks?.some(([, by]) => by === number));
  const said = related.length > 1 ? "With what corrects it, or what it corrects." : "";
  list(related, related.length ? said : "There is no such entry on this page.", `Entry ${number}`);
}

function showNumber(number) {
  explained = number;
  const [, heading] = numbers[number], entries = applied.filter(moveIn);
  const said = entries.length ? `From ${counted(entries.length)}, newest first.` : "No entry that stands has moved it.";
  list(entries, said, heading, number);
}

function search() {
  const typed = byId("search").value.trim(), words = fold(typed).split(/\s+/);
  if (/^#\d+$/.test(typed)) return showEntry(Number(typed.slice(1)));
  if (!typed) return list(entered, `${counted(entered.length)}, newest first.`);
  const hits = entered.filter((it) => words.every((word) => wordsOf(it).includes(word)));
  list(hits, `Found in ${counted(hits.length)} of ${grouped(entered.length)}.`);
}

// The address says what is listed, so Back returns to the number that was picked.
function follow() {
  const [, kind, digits] = /^#(why|entry)-(.+)$/.exec(location.hash) ?? [];
  const place = numbers.findIndex(([address]) => address === location.hash);
  if (kind || location.hash === "#log") byId("search").value = "";
  if (kind === "entry") showEntry(Number(digits));
  else if (place >= 0) showNumber(place);
  else return search();
  byId("log").scrollIntoView();
}

byId("plain").remove();
for (const part of document.querySelectorAll(".scripted")) part.hidden = false;
byId("search").addEventListener("input", search);
byId("more").addEventListener("click", showMore);
addEventListener("hashchange", follow);
// A link to the address that is already showing fires no hashchange.
addEventListener("click", (event) => event.target.closest("a")?.hash === location.hash && follow());
follow();
