"""Which amends may say a word. They are told from their data, in words that no index holds, so an
open campaign remembers those words. It only narrows a search."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from ledger.messages.media import PLAIN, TERMINAL
from ledger.messages.parts import Message, spell_out
from ledger.rulebook.rulebook import Rulebook
from ledger.store.index import CORRECTIONS
from ledger.store.word_index import Term, WordIndex
from ledger.text.names import fold
from projections.view import View


@dataclass
class _Amends:
    rules: Rulebook
    # How far history has been read.
    head: int = 0
    head_hash: str = ""
    # By entry: folded words, or the message itself where names in it depend on the viewer.
    fixed: dict[int, str] = field(default_factory=dict)
    naming: dict[int, Message] = field(default_factory=dict)


# For each open campaign, as the GM is told them and as everyone else is.
_known: WeakKeyDictionary[WordIndex, dict[bool, _Amends]] = WeakKeyDictionary()


def amends_saying(view: View, terms: Sequence[Term]) -> set[int]:
    """Any one term will do, as the others may be in the entry's stored words."""
    amends = _caught_up(view)
    said = amends.fixed | {number: _folded(view.say(it)) for number, it in amends.naming.items()}
    return {number for term in terms for number, words in said.items() if term.text in words}


def _caught_up(view: View) -> _Amends:
    history, rules = view.history, view.rules
    known = _known.setdefault(history.words, {})
    amends = known.get(view.screened)
    if not (amends and amends.rules is rules and history.holds(amends.head, amends.head_hash)):
        amends = known[view.screened] = _Amends(rules)
    for entry in history.some(history.tagged(CORRECTIONS, amends.head)):
        if entry.kind != "amend":
            continue
        message = view.amend_to_search(entry)
        if spell_out(message, str) == spell_out(message, lambda _: "", lambda *_: True):
            amends.fixed[entry.number] = _folded(view.say(message))
        else:
            amends.naming[entry.number] = message
    amends.head, amends.head_hash = history.head, history.head_hash
    return amends


def _folded(message: Message) -> str:
    return fold(f"{PLAIN.render(message)} {TERMINAL.render(message)}")
