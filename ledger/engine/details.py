"""Stats of words: reading what is typed for one, changing it, and what a rule may know of it."""

from typing import TYPE_CHECKING

from ledger import limits
from ledger.campaign import Campaign
from ledger.campaign.details import How, changed, text_of, without, words_in
from ledger.campaign.entity import Bearer
from ledger.campaign.reads import note_read
from ledger.campaign.secrecy import unrevealed
from ledger.engine.game import Stat
from ledger.events import DetailChanged
from ledger.text.cleaning import clean_text
from ledger.text.names import fold, match

if TYPE_CHECKING:
    from ledger.engine.play import Play

# Typed for a stat of words, it clears it. A form cannot tell a blank from "leave it".
CLEAR = "-"
_SIGNS: dict[str, How] = {"+": "add", "-": "remove"}


def as_step(stat: Stat, typed: str) -> tuple[How, str]:
    """For a list, `+Cold` adds and `-Cold` takes away."""
    if typed in ("", CLEAR):
        return "set", ""
    if stat.many and typed[0] in _SIGNS:
        return _SIGNS[typed[0]], typed[1:].strip()
    return "set", typed


def read_words(stat: Stat, typed: str) -> str:
    """As a decision stores it. Raises ValueError, or BadInput for a word that it does not take."""
    how, text = as_step(stat, " ".join(typed.split()))
    if how == "set" and not text:
        return CLEAR
    text = clean_text(text, limits.NAME_LENGTH)
    words = words_in(text) if stat.many else [text]
    if not words or (stat.many and any(it[0] in _SIGNS for it in words)):
        raise ValueError("list its words with commas, and put at most one + or - before them all")
    if stat.choices and how != "remove":
        words = [match(it, ((it, it) for it in stat.choices), stat.label) for it in words]
    sign = next((sign for sign, it in _SIGNS.items() if it == how), "")
    return sign + ", ".join({fold(it): it for it in words}.values())


def change_detail(
    play: "Play", who: Bearer, key: str, words: str, how: How = "set", reason: str = ""
) -> None:
    play.may_move(who, key)
    steps = who.details.get(key)
    # While part of it is secret, a step that changes nothing for the GM does for the others.
    if any(it[2] for it in steps or ()) or changed(text_of(steps), how, words) != text_of(steps):
        play.emit(DetailChanged(who=who.id, stat=key, words=words, how=how, reason=reason))


def known_detail(campaign: Campaign, who: Bearer, key: str, in_secret: bool = False) -> str:
    """What a rule reads. An open entry goes by the words that the table knows, as it could
    otherwise repeat a secret one."""
    note_read(who.id, key)
    if in_secret:
        return who.detail(key)
    steps = who.details.get(key)
    return text_of(without(steps, lambda it: bool(set(unrevealed(campaign, it)) - {*who.secret})))
