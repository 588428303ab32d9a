"""The roll that Lancer's actions share: a d20 and one trigger, with Accuracy or Difficulty."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from ledger.campaign import Campaign
from ledger.dice.checks import Check, Sum
from ledger.dice.rolling import ROLL_FIELDS
from ledger.engine.fields import DiceCount, FactionRef, Rating
from ledger.engine.figures import CHOICE, CLAIM
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.errors import Refused
from ledger.games.lancer.reserves import is_permanent
from ledger.games.lancer.sheet import LABELS, ORGANIZATION, RATINGS, TOP_BONUS
from ledger.homebrew.language import Consequence, Result, Roll, Scene, TableAction
from ledger.messages.parts import command

D20 = Roll(sides=20, bonus="trigger", edge="accuracy - difficulty")
SPANS = {"fail": (None, 9), "partial": (10, 19), "full": (20, None)}


def bands(next_time: dict[str, str] | None = None, **outcomes: Consequence) -> dict[str, Result]:
    """Takes `fail` (9 or less), `partial` (10–19) and `full` (20+)."""
    return {
        band: Result(
            label=LABELS[band],
            least=least,
            most=most,
            next_time=(next_time or {}).get(band),
            **vars(outcomes[band]),
        )
        for band, (least, most) in SPANS.items()
    }


class PilotRoll(TableAction):
    alternatives = (ROLL_FIELDS, RATINGS)

    trigger: Rating | None = Field(None, description="The trigger that applies, or its bonus.")
    accuracy: Annotated[DiceCount, CLAIM] = Field(
        0, description="Accuracy: the highest of these d6s is added."
    )
    difficulty: Annotated[DiceCount, CHOICE] = Field(
        0, description="Difficulty, which cancels Accuracy one for one."
    )
    efficiency: FactionRef | None = Field(None, description="Add this organization's Efficiency.")
    influence: FactionRef | None = Field(None, description="Add this organization's Influence.")

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        claims = super().claims(campaign, rules)
        for rating in RATINGS:
            if subject := getattr(self, rating):
                organization = campaign.factions.get(subject)
                if not organization or organization.owner != self.who:
                    claims.add(rating)
        # Free text names the reserve, and some names are a level's rewards.
        return claims | {it for it in self.action.options if is_permanent(str(vars(self).get(it)))}

    def require(self, scene: Scene) -> None:
        super().require(scene)
        play, bonus = scene.play, scene.number("trigger")
        play.require(
            0 <= bonus <= TOP_BONUS,
            f"A trigger adds up to +{TOP_BONUS}, not {bonus:+}.",
            code="trigger-out-of-range",
            bonus=bonus,
            most=TOP_BONUS,
        )
        if not bonus and (trigger := scene.stat("trigger")):
            play.note(f"{scene.who} lacks {play.rules.stat(trigger).label}, so it adds nothing.")
        for rating in RATINGS:
            if scene.entity(rating):
                require_organization(scene, rating)

    def check(self, scene: Scene) -> Check:
        check = super().check(scene)
        assert isinstance(check, Sum)
        backing = {it: org.stat(it) for it in RATINGS if (org := scene.entity(it))}
        return replace(check, bonuses={**(check.bonuses or {}), **backing})


def require_organization(scene: Scene, option: str) -> None:
    faction = scene.entity(option)
    if faction.kind != ORGANIZATION:
        raise Refused(
            f"{faction} is no pilot's organization.",
            f"{command('do organize', {'who': scene.who, 'name': 'NAME'})} founds one.",
            code="not-an-organization",
            faction=faction.id,
        )
    if faction.finished:
        raise Refused(
            f"{faction} has folded.",
            f"{command('do organize', {'who': scene.who, 'name': 'NAME'})} founds another.",
            code="faction-folded",
            faction=faction.id,
        )
