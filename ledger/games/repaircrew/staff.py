"""Hired NPCs as they sit on an employer's sheet: what they roll, and when they leave."""

from typing import Literal, NamedTuple

from ledger.campaign import Character, Holding
from ledger.campaign.slots import Slot
from ledger.games.repaircrew import memory
from ledger.rules import effects
from ledger.rules.play import Play

KIND = "hireling"
Stay = Literal["rest", "plain", "extended"]


class Engagement(NamedTuple):
    """What a hireling was hired for. It is stored by field name, as the holding's `data`."""

    # The entry that hired them.
    entry: int
    stay: Stay
    dice: int
    # The attribute and the skills are empty if the hire did not name them.
    attribute: str
    skills: dict[str, int]
    # The grade's highest bonus, which counts for any skill if none was named.
    best: int

    def bonus(self, skill: str | None) -> int:
        return self.skills.get(skill, 0) if skill and self.skills else self.best

    @property
    def used_in(self) -> Slot[int]:
        """Where the campaign remembers the entry that used up a short engagement."""
        return memory.ENGAGEMENTS_USED[str(self.entry)]


def on_staff(who: Character) -> list[tuple[Holding, Engagement]]:
    """A hireling put on the sheet with `give` has no numbers, and makes no checks."""
    return [(it, Engagement(**it.data)) for it in who.held(KIND) if it.data]


def bar_to_a_project_check(play: Play, hireling: Holding, terms: Engagement) -> str:
    if terms.stay == "rest":
        return f"{hireling.name} was hired for a Rest, and only repairs or treats."
    if terms.stay == "plain" and (entry := terms.used_in.of(play.settings)):
        return f"{hireling.name}'s fee covers one Project check, made in entry {entry}."
    return ""


def end_rest(play: Play, who: Character) -> None:
    """A hireling stays until the next Rest, as this one's checks may be entered after it."""
    for hireling, terms in on_staff(who):
        if terms.stay == "rest":
            with play.aside(hireling):
                if terms.used_in.of(play.settings):
                    _dismiss(play, who, hireling, terms)
                else:
                    effects.remember(play, play.settings, terms.used_in, play.entry)


def dismiss_all(play: Play) -> None:
    for who in play.campaign.characters.live():
        for hireling, terms in on_staff(who):
            with play.aside(who):
                _dismiss(play, who, hireling, terms)


def _dismiss(play: Play, who: Character, hireling: Holding, terms: Engagement) -> None:
    effects.take(play, who, hireling, hireling.quantity)
    effects.remember(play, play.settings, terms.used_in, None)
