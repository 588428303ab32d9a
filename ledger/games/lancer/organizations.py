"""Get Organized: a pilot's organization, and the roll that it makes in each later downtime."""

from typing import Annotated, Literal

from pydantic import Field

from ledger.campaign import Faction
from ledger.decisions import factions
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Name, Text, Who, within
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.events import FactionAdded, FactionFolded
from ledger.games.lancer import memory
from ledger.games.lancer.house_rules import ORGANIZATION_START
from ledger.games.lancer.rolls import D20, PilotRoll, bands, require_organization
from ledger.games.lancer.sheet import ORGANIZATION, RATINGS, TOP_BONUS, its_roll
from ledger.homebrew.language import (
    Action,
    Consequence,
    Effect,
    Need,
    Option,
    Pick,
    Question,
    Scene,
    Thread,
    decision_for,
)
from ledger.messages.parts import field

Focus = Literal[
    "military",
    "scientific",
    "academic",
    "criminal",
    "humanitarian",
    "industrial",
    "entertainment",
    "political",
]
Bonus = Annotated[int, within(0, TOP_BONUS)]


def _found(
    play: Play, name: str, owner: str, purpose: str | None, focus: str | None, **ratings: int
) -> Faction:
    made = play.new_id("f")
    play.emit(FactionAdded(id=made, name=name, kind=ORGANIZATION, note=purpose or "", owner=owner))
    organization = play.campaign.faction(made)
    effects.remember(play, organization, memory.FOCUS, focus)
    for rating in RATINGS:
        effects.set_stat(play, organization, rating, ratings.get(rating, 0))
    return organization


class Organize(Decision):
    """Get Organized: found an organization.

    There is no roll. In each later downtime the organization makes a roll of its own.
    """

    command = "do organize"
    positional = ("who", "name")
    example = 'Kestrel "Lantern Relief" --focus humanitarian --strength influence'

    who: Who = Field(description="The character.")
    name: Name = Field(description="The organization's name.")
    focus: Focus | None = Field(None, description="Its field.")
    purpose: Text | None = Field(None, description="What it is for.")
    strength: Literal["efficiency", "influence"] = Field(
        "efficiency", description="Which starts at +2. The other starts at +0."
    )

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        if (taken := play.campaign.factions.named(self.name)) and taken.kind == ORGANIZATION:
            raise BadInput(
                f"{taken} is already founded.",
                f"It rolls with {its_roll(taken)}.",
                code="already-founded",
                faction=taken.id,
            )
        effects.spend(play, who)
        start: dict[str, int] = {self.strength: ORGANIZATION_START.number(play.campaign)}
        founded = _found(play, self.name, who.id, self.purpose, self.focus, **start)
        effects.remember(play, founded, memory.LAST_PERIOD, play.settings.period)
        return f"{who} gets organized, and founds {founded}"


class AddOrganization(factions.AddFaction):
    """Add a faction or, given an owner, an organization that a pilot already runs."""

    owner: Who | None = Field(None, description="The pilot whose organization it is.")
    focus: Focus | None = Field(None, description="The organization's field.")
    efficiency: Bonus = Field(0, description="The organization's Efficiency.")
    influence: Bonus = Field(0, description="The organization's Influence.")

    def decide(self, play: Play) -> str:
        ratings = {"efficiency": self.efficiency, "influence": self.influence}
        if self.owner:
            added = _found(play, self.name, self.owner, self.note, self.focus, **ratings)
            return f"{play.campaign.character(self.owner)} runs {added}"
        if self.focus or any(ratings.values()):
            raise BadInput(
                "Whose organization is it?", f"Add {field('owner', 'WHO')}.", code="owner-needed"
            )
        return super().decide(play)


def move(amount: str, *ratings: str) -> Effect:
    def effect(scene: Scene) -> None:
        organization, by = scene.entity("organization"), scene.amount(amount)
        for rating in ratings:
            now = organization.stat(rating)
            reached = max(min(0, now), min(now + by, max(TOP_BONUS, now)))
            if reached != now + by:
                scene.play.note(f"{rating.title()} stops at {reached:+}.")
            effects.change_stat(scene.play, organization, rating, reached - now)

    return effect


def disband(scene: Scene) -> None:
    scene.play.emit(FactionFolded(faction=scene.given("organization")))


SETBACK = Question(
    prompt="{organization} is failing",
    picks={
        "fold": Pick(text="It folds", effects=[disband]),
        "shrink": Pick(
            text="Efficiency and Influence both drop by {organization-loss}",
            effects=[move("-organization-loss", *RATINGS)],
            when=Need(that="not nothing-to-lose"),
        ),
        "crisis": Pick(
            text="It takes on a crisis",
            effects=[Thread(thread="{organization} faces a crisis", kind="crisis")],
        ),
    },
)
STEADY = Question(
    prompt="{organization} holds steady. Choose what gains +{organization-gain}",
    picks={
        "efficiency": Pick(text="Its work", effects=[move("organization-gain", "efficiency")]),
        "influence": Pick(text="Its reach", effects=[move("organization-gain", "influence")]),
    },
)


class OrganizationRoll(PilotRoll):
    def require(self, scene: Scene) -> None:
        super().require(scene)
        require_organization(scene, "organization")
        play, organization = scene.play, scene.entity("organization")
        effects.require_period(play)
        play.require(
            organization.owner == scene.who.id,
            f"{organization} is run by {play.campaign.character(organization.owner)}.",
            code="not-their-organization",
            organization=organization.id,
            owner=organization.owner,
        )
        play.require(
            memory.LAST_PERIOD.of(organization) != play.settings.period,
            f"{organization} was founded or has rolled in this downtime, and rolls in the next.",
            tells_of=[memory.LAST_PERIOD.memo(organization)],
            code="organization-has-rolled",
            organization=organization.id,
            period=play.settings.period,
        )

    def pay(self, scene: Scene) -> None:
        organization = scene.entity("organization")
        effects.remember(scene.play, organization, memory.LAST_PERIOD, scene.play.settings.period)


RunOrganization = decision_for(
    "run-organization",
    Action(
        help="Make an organization's roll for this downtime. It takes no action.",
        summary="{who} runs {organization}",
        example="Kestrel Lantern --trigger lead",
        options={"organization": Option(type="faction", required=True, help="The organization.")},
        roll=D20,
        let={"nothing-to-lose": "not (organization.efficiency or organization.influence)"},
        bands=bands(
            fail=Consequence(choice=SETBACK),
            partial=Consequence(choice=STEADY),
            full=Consequence(effects=[move("organization-gain", *RATINGS)]),
        ),
    ),
    OrganizationRoll,
)
