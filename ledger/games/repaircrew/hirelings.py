"""Hiring Skilled NPCs."""

from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from ledger.campaign import PARTY, Character
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Keys, Name, Who
from ledger.engine.figures import CHOICE
from ledger.engine.play import Play
from ledger.errors import BadInput, Refused
from ledger.games.repaircrew import house_rules
from ledger.games.repaircrew.period import require_extended
from ledger.games.repaircrew.sheet import Attribute
from ledger.games.repaircrew.staff import GRADES, KIND, Engagement, Grade, Stay, require_available
from ledger.messages.parts import either, field
from ledger.text.names import counted

STAYS = {
    "rest": "for a Rest",
    "plain": "for one Project check",
    "extended": "for the whole period",
}


class Hire(Decision):
    """Hire a Skilled NPC, who makes checks in the employer's place.

    A worker (250 credits) has 3D and a skill at +2. An expert (500) has 4D, +3 and +2. A master
    (750) has 4D, +6 and +3. A legend (1,000) has 5D, +6 and +6.

    The fee covers one Project check, and any repairs and treatment. Outside a period they are hired
    for a Rest. If their attribute or skills are left out, the first checks that they make fix them.
    House rules can change the fees.
    """

    command = "do hire"
    positional = ("who",)
    example = "Kessa --grade expert --attribute tec --skills droids,tactics"

    who: Who = Field(description="The employer.")
    grade: Literal["worker", "expert", "master", "legend"] = Field(description="How good they are.")
    attribute: Attribute | None = Field(None, description="Their attribute.")
    skills: Keys = Field((), description="Their skills, the better first.")
    extended: Annotated[bool, CHOICE] = Field(
        False, description="Double the fee, for several Project checks."
    )
    name: Name | None = Field(None, description="What they are called.")
    payer: Who | None = Field(None, description="Who pays, if someone else or the party.")

    def decide(self, play: Play) -> str:
        who, grade = play.campaign.character(self.who), GRADES[self.grade]
        self._require(play, who, grade)
        fee = house_rules.FEES[self.grade].number(play.campaign)
        if self.extended:
            fee *= house_rules.EXTENDED_FEES.number(play.campaign)
        payer = play.campaign.character(self.payer or self.who)
        effects.pay(play, payer, "credits", fee, "The hire")
        stay: Stay = "extended" if self.extended else "plain" if play.settings.in_period else "rest"
        skills = dict(zip(self.skills, grade.bonuses, strict=False))
        terms = Engagement(
            play.entry, stay, grade.dice, self.attribute or "", skills, grade.bonuses[0]
        )
        note = f"{terms.abilities}, {STAYS[stay]}"
        effects.give(play, who, self._name(who), KIND, note=note, data=terms._asdict())
        hired = f"{'an' if self.grade == 'expert' else 'a'} {self.grade.title()}"
        return f"{who} hires {f'{self.name}, ' if self.name else ''}{hired} ({note})"

    def _require(self, play: Play, who: Character, grade: Grade) -> None:
        if who.id == PARTY:
            raise Refused(
                "A hireling stands in for one character.",
                "Name the employer, and "
                f"{either('add `--payer party`', 'make the party the payer')}.",
                code="not-for-the-party",
                field="who",
            )
        if len(self.skills) > len(grade.bonuses) or len(set(self.skills)) < len(self.skills):
            raise BadInput(
                f"The grade {self.grade} has {counted(len(grade.bonuses), 'skill')}.",
                "Name each once, the better first.",
                code="too-many-skills",
                field="skills",
                grade=self.grade,
                most=len(grade.bonuses),
            )
        if self.name and who.holding(self.name, KIND):
            raise BadInput(
                f"{who} has already hired {self.name}.",
                f"Give another {field('name')}.",
                code="already-hired",
                who=who.id,
                name=self.name,
            )
        if self.extended:
            require_extended(play, "Hiring for several Project checks")
        require_available(play, (self.grade, *self.skills))

    def _name(self, who: Character) -> str:
        names = (f"{self.grade.title()} {n if n > 1 else ''}".strip() for n in count(1))
        return self.name or next(it for it in names if not who.holding(it, KIND))
