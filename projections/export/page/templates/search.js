// As the ledger folds names: no case, no accents, and plain letters for those with a stroke.
const plain = { ...given.plain, "ß": "ss", "ς": "σ" };
const unplain = new RegExp(`[${Object.keys(plain).join("")}]`, "g");
const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").normalize("NFC").replace(unplain, (it) => plain[it]);

// A letter of a script that puts spaces between its words.
const SPACED = "(?![\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{scx=Hang}\\p{scx=Thai}])[\\p{L}\\p{N}\\p{M}]";
const inWord = new RegExp(SPACED, "u");

function pattern(word, whole) {
  const letters = [...word], text = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const start = inWord.test(letters[0]) ? `(?<!${SPACED})` : "";
  const end = whole && inWord.test(letters.at(-1)) ? `(?!${SPACED})` : "";
  return new RegExp(start + text + end, "u");
}

// The sheets and factions on the page.
const cards = given.cards;
for (const card of cards) card.words = fold([card.name, card.player, card.former].join(" "));
const renamed = cards
  .filter((card) => card.former.length && fold(card.name))
  .map((card) => ({ now: pattern(fold(card.name), true), former: fold(card.former.join(" ")) }));

function wordsOf(it) {
  if (it.words) return it.words;
  const changes = (it.changes ?? []).flatMap((change) => change.slice(0, 2));
  const marks = (it.marks ?? []).map((mark) => mark[0]);
  const words = fold([it.summary, it.why, it.by, it.about, it.notes, it.rulings, it.first, marks, changes].join(" "));
  // Entries speak of everyone by today's name.
  const former = renamed.filter(({ now }) => now.test(words)).map((card) => card.former);
  return (it.words = [words, ...former].join(" "));
}

// Whole words. One that no entry has is still being typed, so it is taken as a beginning.
function matching(entries, typed) {
  let hits = entries;
  for (const word of fold(typed).split(/\s+/).filter(Boolean)) {
    const has = (wanted) => (it) => wordsOf(it).includes(word) && wanted.test(it.words);
    hits = hits.filter(has(pattern(word, entries.some(has(pattern(word, true))))));
  }
  return hits;
}
