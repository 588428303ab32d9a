"""The shortest tier: a night somewhere safe."""

from pydantic import Field

from ledger.campaign import PARTY, Character
from ledger.dice.checks import Sum
from ledger.engine import effects
from ledger.engine.decision import Rolled
from ledger.engine.fields import EVERYONE, Crew
from ledger.engine.play import Play
from ledger.errors import BadInput, Refused
from ledger.games.repaircrew import house_rules, staff
from ledger.games.repaircrew.sheet import POOLS, maximum, no_maximum
from ledger.messages.parts import either, field


class Rest(Rolled):
    """Regain d6 + Stamina Resolve and 1 + Willpower Knowledge Points.

    It takes no Project check, and needs no period. With several characters, give the faces of each,
    in order.
    """

    command = "do rest"
    positional = ("who",)
    example = "Kessa --dice 4"

    who: Crew = Field(description="Who rests.")

    def decide(self, play: Play) -> str:
        if PARTY in self.who:
            raise Refused(
                "The party's sheet does not rest.",
                f"Name characters, or {either('`all`', 'pick everyone')}.",
                code="not-for-the-party",
                field="who",
            )
        crew, alone = play.crew(self.who), len(self.who) == 1 and EVERYONE not in self.who
        if len(crew) > 1 and self.total is not None:
            raise BadInput(
                "One total cannot serve several characters.",
                f"Give {field('dice')}.",
                code="one-roll-for-several",
            )
        dice = house_rules.REST_DICE.number(play.campaign)
        knowledge = house_rules.REST_KNOWLEDGE.number(play.campaign)
        for who in crew:
            with play.aside(who):
                check = Sum((6,) * dice, bonuses={"Stamina": who.stat("stamina")})
                roll = play.roll(check, who, "roll" if alone else who.id)
                _regain(play, who, "resolve", roll.total or 0)
                _regain(play, who, "knowledge-points", knowledge + who.stat("willpower"))
                staff.end_rest(play, who)
        return f"A Rest for {play.named_crew(self.who)}"


def _regain(play: Play, who: Character, pool: str, amount: int) -> None:
    if most := maximum(who, pool):
        amount = min(amount, most - who.stat(pool))
    else:
        play.note(f"{no_maximum(who, pool)}, so nothing caps {POOLS[pool]}.")
    effects.change_stat(play, who, pool, max(amount, 0))
