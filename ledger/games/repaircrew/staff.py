"""Hired NPCs as they sit on an employer's sheet: what they roll, and when they leave."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ledger.campaign import Campaign, Character, Holding
from ledger.campaign.slots import Slot
from ledger.engine import effects
from ledger.engine.play import Play
from ledger.engine.worth import without_worth
from ledger.games.repaircrew import memory
from ledger.games.repaircrew.sheet import skill_label
from ledger.messages.parts import field
from ledger.text.names import listing

KIND = "hireling"
Stay = Literal["rest", "plain", "extended"]


class Grade(NamedTuple):
    dice: int
    bonuses: tuple[int, ...]


GRADES = {
    "worker": Grade(3, (2,)),
    "expert": Grade(4, (3, 2)),
    "master": Grade(4, (6, 3)),
    "legend": Grade(5, (6, 6)),
}


class Engagement(NamedTuple):
    """What a hireling was hired for. It is stored by field name, as the holding's `data`."""

    # The entry that hired them.
    entry: int
    stay: Stay
    dice: int
    # The attribute and the skills are empty until the hire names them, or a check fixes them.
    attribute: str
    skills: dict[str, int]
    # The grade's highest bonus. With the dice, it tells the grade.
    best: int

    def bonus(self, skill: str | None) -> int:
        return self.skills.get(skill, 0) if skill else self.best

    @property
    def abilities(self) -> str:
        bonuses = [f"{skill_label(it)} {bonus:+}" for it, bonus in self.skills.items()]
        dice = f"{self.attribute.upper()} {self.dice}D".strip()
        return ", ".join([dice, *(bonuses or [f"skill {self.best:+}"])])

    @property
    def shown(self) -> Slot[memory.HirelingTrade]:
        """Where the campaign remembers what checks have fixed, of what the hire left open."""
        return memory.TRADES[str(self.entry)]

    @property
    def used_in(self) -> Slot[int]:
        """Where the campaign remembers the entry that used up a short engagement."""
        return memory.ENGAGEMENTS_USED[str(self.entry)]


def on_staff(campaign: Campaign, who: Character) -> list[tuple[Holding, Engagement]]:
    """A hireling put on the sheet with `give` has no numbers, and makes no checks."""

    def as_shown(terms: Engagement) -> Engagement:
        trade = terms.shown.of(campaign.settings)
        return terms._replace(attribute=trade.attribute, skills=trade.skills) if trade else terms

    hired = ((it, without_worth(it.data)) for it in who.held(KIND))
    return [(it, as_shown(Engagement(**terms))) for it, terms in hired if terms]


def put_to(
    hireling: Holding, terms: Engagement, attribute: str | None, skill: str | None
) -> Engagement:
    """The terms after a check with these, which fill whatever the hire left open."""
    skills = dict(terms.skills)
    if skill and skill not in skills and not Engagement(**without_worth(hireling.data)).skills:
        grade = next(
            it for it in GRADES.values() if (it.dice, it.bonuses[0]) == (terms.dice, terms.best)
        )
        if len(skills) < len(grade.bonuses):
            skills[skill] = grade.bonuses[len(skills)]
    return terms._replace(attribute=terms.attribute or attribute or "", skills=skills)


def unavailable(play: Play, wanted: Iterable[str]) -> list[str]:
    """Those of these grades and skills that are not for hire."""
    barred = memory.UNAVAILABLE.of(play.settings, ()) if play.settings.in_period else ()
    return [it for it in wanted if it in barred]


def require_available(play: Play, wanted: Iterable[str], hint: str = "") -> None:
    barred = unavailable(play, wanted)
    play.require(
        not barred,
        f"Not for hire this period: {listing(barred)}.",
        hint,
        tells_of=[memory.UNAVAILABLE.memo(play.settings)],
        code="not-for-hire",
        unavailable=barred,
    )


def fix(play: Play, hireling: Holding, before: Engagement, after: Engagement) -> None:
    if after != before:
        new = after.skills.keys() - before.skills.keys()
        require_available(play, new, f"give another {field('skill')}")
        trade = memory.HirelingTrade(after.attribute, after.skills)
        effects.remember(play, play.settings, after.shown, trade)
        play.note(f"From this check on, {hireling.name} has {after.abilities}.")


def bar_to_a_project_check(play: Play, hireling: Holding, terms: Engagement) -> str:
    if terms.stay == "rest":
        return f"{hireling.name} was hired for a Rest, and only repairs or treats."
    if terms.stay == "plain" and (entry := terms.used_in.of(play.settings)):
        return f"{hireling.name}'s fee covers one Project check, made in entry {entry}."
    return ""


def end_rest(play: Play, who: Character) -> None:
    """A hireling stays until the next Rest, as this one's checks may be entered after it."""
    for hireling, terms in on_staff(play.campaign, who):
        if terms.stay == "rest":
            with play.aside(hireling):
                if terms.used_in.of(play.settings):
                    _dismiss(play, who, hireling, terms)
                else:
                    effects.remember(play, play.settings, terms.used_in, play.entry)


def dismiss_all(play: Play) -> None:
    for who in play.campaign.characters.live():
        for hireling, terms in on_staff(play.campaign, who):
            with play.aside(who):
                _dismiss(play, who, hireling, terms)


def _dismiss(play: Play, who: Character, hireling: Holding, terms: Engagement) -> None:
    effects.take(play, who, hireling, hireling.quantity)
    effects.remember(play, play.settings, terms.used_in, None)
    with play.aside(terms.shown.memo(play.settings)):
        effects.remember(play, play.settings, terms.shown, None)
