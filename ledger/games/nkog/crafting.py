"""Blueprints, their materials, and the work of making things."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ledger.campaign import Campaign, Character, Holding, Project
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Count, Name, Names, Positive, Ref, Text, Who
from ledger.engine.figures import CLAIM, GMS
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.games.nkog import clocks, memory, purse
from ledger.games.nkog.rolls import highest_of, ticks
from ledger.homebrew.language import Action, Scene, decision_for
from ledger.messages.parts import command, field
from ledger.text.names import listing, slug


class CraftingPlan(NamedTuple):
    gives: str
    segments: int
    coin: int
    materials: tuple[str, ...] = ()
    expert: bool = False


PLANS = {
    "masterwork": CraftingPlan("Masterwork weapon, +1 tag", 8, 2),
    "uncommon": CraftingPlan("Uncommon magical item, +0", 8, 3),
    "rare": CraftingPlan("Rare magical item, +1", 10, 5, ("Rare material",)),
    "legendary": CraftingPlan(
        "Legendary magical item, +2", 12, 10, ("Legendary material",), expert=True
    ),
    "custom": CraftingPlan("", 0, 0),
}


class Supplying(Decision):
    material: Annotated[Names, Ref("holding"), CLAIM] = Field(
        (), description="Holdings that serve as the materials, and are used up."
    )
    expert: Annotated[Name, CLAIM] | None = Field(
        None, description="The expert who helps, as the GM confirms."
    )

    def supply(self, play: Play, who: Character, clock: Project) -> None:
        """Uses up whatever is to hand of what the clock still needs."""
        needs = list(memory.MATERIALS_NEEDED.of(clock, ()))
        for name in self.material:
            effects.take(play, who, held := effects.find_holding(who, name))
            for need in ([it for it in needs if _serves(held, it)] or needs)[:1]:
                needs.remove(need)
        for need in list(needs):
            if found := next((it for it in who.held() if _serves(it, need)), None):
                with play.aside():
                    effects.take(play, who, found)
                needs.remove(need)
        effects.remember(play, clock, memory.MATERIALS_NEEDED, needs or None)
        if self.expert:
            effects.remember(play, clock, memory.EXPERT_NEEDED, None)
            play.note(f"The expert is {self.expert}.")


def _serves(held: Holding, need: str) -> bool:
    """By its name, or by its kind: `rare-material`, or just `rare`."""
    return slug(need) in (slug(held.name), held.kind, f"{held.kind}-material")


class Blueprint(Supplying):
    """Take a blueprint from the GM, pay for materials and start a clock. It takes no action.

    Masterwork takes 8 segments and 2 coin; uncommon, 8 and 3 coin; rare, 10, 5 coin and a Rare
    material; legendary, 12, 10 coin, a Legendary material and an expert.

    A custom one needs its segments. What is not to hand yet can be supplied when crafting begins.
    """

    command = "do blueprint"
    positional = ("who", "name")
    example = 'Wick "Ghost lantern" --kind rare --material Moonglass'

    who: Who = Field(description="The crafter.")
    name: Name = Field(description="What is made. It names the clock.")
    kind: Annotated[Literal["masterwork", "uncommon", "rare", "legendary", "custom"], CLAIM] = (
        Field(description="The blueprint.")
    )
    effect: Annotated[Text, CLAIM] | None = Field(None, description="What the item will do.")
    segments: Annotated[Positive, GMS] | None = Field(
        None, description="The clock's size, in place of the usual."
    )
    cost: Annotated[Count, GMS] | None = Field(
        None, description="Coin for materials, in place of the usual."
    )
    needs: Annotated[Names, GMS] = Field((), description="Further materials that have to be found.")

    def decide(self, play: Play) -> str:
        who, plan = play.campaign.character(self.who), PLANS[self.kind]
        if not (segments := self.segments or plan.segments):
            raise BadInput(
                "How big is a custom clock?",
                f"Give {field('segments', 'N')}, and any {field('cost', 'N')}.",
                code="segments-needed",
            )
        cost = plan.coin if self.cost is None else self.cost
        purse.pay(play, who, cost, "The material")
        clock = clocks.start_clock(play, who, self.name, segments, "crafting", self.effect or "")
        gives = "; ".join(filter(None, [plan.gives, self.effect]))
        effects.remember(play, clock, memory.SORT, self.kind)
        effects.remember(play, clock, memory.ITEM_NOTE, gives or None)
        effects.remember(
            play, clock, memory.MATERIALS_NEEDED, [*plan.materials, *self.needs] or None
        )
        effects.remember(play, clock, memory.EXPERT_NEEDED, plan.expert or None)
        self.supply(play, who, clock)
        scope = play.rules.game.scope_of(play.campaign, clock)
        return f"{who} takes the blueprint of {clock} ({scope})"


def make(play: Play, who: Character, clock: Project) -> None:
    effects.give(
        play, who, memory.SUBJECT.of(clock, clock.name), note=memory.ITEM_NOTE.of(clock, "")
    )


class Crafting(clocks.ClockWork, Supplying):
    kind = "crafting"

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        """A holding that is plainly what the blueprint asks for needs nobody's word."""
        claims = super().claims(campaign, rules)
        who, clock = campaign.characters.get(self.who), campaign.projects.get(self.name)
        if who and clock:
            needs = memory.MATERIALS_NEEDED.of(clock, ())
            serving = {it.name for it in who.held() if any(_serves(it, need) for need in needs)}
            if serving.issuperset(self.material) and len(self.material) <= 1:
                claims.discard("material")
        return claims

    def require(self, scene: Scene) -> None:
        super().require(scene)
        play, clock = scene.play, scene.entity("name")
        self.supply(play, scene.who, clock)
        play.require(
            not memory.MATERIALS_NEEDED.of(clock),
            f"{clock} still needs {listing(memory.MATERIALS_NEEDED.of(clock, ()))}.",
            f"put it on the sheet with {command('give', {'who': scene.who, 'thing': 'THING'})} "
            f"and name it with {field('material')}",
            code="materials-needed",
            project=clock.id,
        )
        play.require(
            not memory.EXPERT_NEEDED.of(clock),
            f"{clock} takes an expert.",
            f"name one with {field('expert', 'NAME')}",
            code="expert-needed",
            project=clock.id,
        )
        # If the GM overrode the two rules above, later work does not ask again.
        effects.remember(play, clock, memory.MATERIALS_NEEDED, None)
        effects.remember(play, clock, memory.EXPERT_NEEDED, None)


Craft = decision_for(
    "craft",
    Action(
        help="Spend an action on a crafting clock.\n\n"
        "It ticks 4, 3, 2 or 2, from Critical to Fail. A Fail also ruins 1 coin of materials.",
        summary="{who} crafts {name}",
        example="Wick Ghost --attribute wits --skill smithing",
        roll=highest_of(),
        bands=ticks(clocks.tick, clocks.block(clocks.MATERIALS)),
    ),
    Crafting,
)
