"""Hired NPCs as they sit on an employer's sheet: what they roll, and when they leave."""

from typing import NamedTuple

from ledger.campaign import Character, Holding
from ledger.rules import effects
from ledger.rules.play import Play

KIND = "hireling"


class Terms(NamedTuple):
    """A hireling's `data`."""

    # The entry that hired them.
    entry: int
    # rest, plain or extended.
    stay: str
    dice: int
    # Empty, and `skills` too, where the table left it open.
    attribute: str
    skills: dict[str, int]
    best: int

    def bonus(self, skill: str | None) -> int:
        return self.skills.get(skill, 0) if skill and self.skills else self.best

    @property
    def mark(self) -> str:
        """Where the campaign remembers the entry that used up a short engagement."""
        return f"hireling/{self.entry}"


def on_staff(who: Character) -> list[tuple[Holding, Terms]]:
    """One that was put on the sheet with `give` has no numbers, and makes no checks."""
    return [(it, Terms(**it.data)) for it in who.held(KIND) if it.data]


def bar_to_a_project_check(play: Play, hireling: Holding, terms: Terms) -> str:
    if terms.stay == "rest":
        return f"{hireling.name} was hired for a Rest, and only repairs or treats."
    if terms.stay == "plain" and (entry := play.settings.recall(terms.mark)):
        return f"{hireling.name}'s fee covers one Project check, made in entry {entry}."
    return ""


def end_rest(play: Play, who: Character) -> None:
    """A Rest's checks may be written down before it or after, so they stay until the next one."""
    for hireling, terms in on_staff(who):
        if terms.stay == "rest":
            with play.aside(hireling):
                if play.settings.recall(terms.mark):
                    _dismiss(play, who, hireling, terms)
                else:
                    effects.remember(play, play.settings, terms.mark, play.entry)


def dismiss_all(play: Play) -> None:
    for who in play.campaign.characters.live():
        for hireling, terms in on_staff(who):
            with play.aside(who):
                _dismiss(play, who, hireling, terms)


def _dismiss(play: Play, who: Character, hireling: Holding, terms: Terms) -> None:
    effects.take(play, who, hireling, hireling.quantity)
    effects.remember(play, play.settings, terms.mark, None)
