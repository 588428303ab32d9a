"""Spending tokens. None of it takes an action, or needs a period."""

from pydantic import Field

from ledger.campaign import Campaign, Character
from ledger.games.nkog.relationships import FactionOrNpc, require_an_outsider, sour
from ledger.homebrew.language import Action, Give, Option, Scene, Stat, TableAction, decision_for

ABOUT = Option(help="What they know.", required=True)

KnowAGuy = decision_for(
    "know-a-guy",
    Action(
        help="Spend a Favor, and a useful new contact turns up.",
        summary="{who} knows a guy: {contact}",
        example='Wick "Old Marl, ferryman"',
        options={"contact": Option(help="Who it is.", required=True)},
        cost={"actions": 0, "favors": 1},
        effects=[Give(give="{contact}", kind="contact")],
    ),
)

CallInFavor = decision_for(
    "call-in-favor",
    Action(
        help="Spend a Favor, and an old acquaintance lends a hand.",
        summary="{who} calls in a Favor from {contact}",
        example='Wick "the abbess" --why "a bed for the night"',
        options={"contact": Option(help="Who is asked.", required=True)},
        cost={"actions": 0, "favors": 1},
    ),
)


class Blackmailing(TableAction):
    positional = ("who", "victim")

    victim: FactionOrNpc = Field(description="An NPC or a faction.")

    @classmethod
    def suggestions(cls, campaign: Campaign, who: Character) -> list[dict[str, str]]:
        npcs = [it for it in campaign.crew() if it.npc and it is not who]
        return [{"victim": it.name} for it in (*campaign.factions.live(), *npcs)]

    def require(self, scene: Scene) -> None:
        super().require(scene)
        require_an_outsider(scene.play, self.victim)


def resent(scene: Scene) -> None:
    sour(scene.play, scene.who, scene.given("victim"))


Blackmail = decision_for(
    "blackmail",
    Action(
        help="Spend a Secret to force someone's help. That relationship drops by 1.",
        summary="{who} blackmails {victim}",
        example="Wick Reeve",
        cost={"actions": 0, "secrets": 1},
        effects=[resent],
    ),
    Blackmailing,
)

KnowASecret = decision_for(
    "know-a-secret",
    Action(
        help="Spend a Secret to know something hidden that matters now.",
        summary="{who} knows a secret: {about}",
        example='Wick "the crypt has a second door"',
        options={"about": ABOUT},
        cost={"actions": 0, "secrets": 1},
    ),
)

AgentXp = decision_for(
    "agent-xp",
    Action(
        help="As an Agent, spend a Secret for the XP that the GM names.",
        summary="{who}, an Agent, trades a Secret for {xp} XP",
        example="Wick 2",
        options={
            "xp": Option(
                type="number", least=1, help="The XP that it gives.", whose="claim", required=True
            )
        },
        cost={"actions": 0, "secrets": 1},
        effects=[Stat(stat="xp", by="xp")],
    ),
)

SpoutLore = decision_for(
    "spout-lore",
    Action(
        help="Spend Knowledge to recall something useful.",
        summary="{who} spouts lore: {about}",
        example='Wick "wights cannot cross running water"',
        options={"about": ABOUT},
        cost={"actions": 0, "knowledge": 1},
    ),
)

ReasonUntruth = decision_for(
    "reason-untruth",
    Action(
        help="Spend Knowledge to show that what someone said is false.",
        summary="{who} proves it false: {claim}",
        example='Wick "the reeve was at home all night"',
        options={"claim": Option(help="What was said.", required=True)},
        cost={"actions": 0, "knowledge": 1},
    ),
)

OpenPackage = decision_for(
    "open-package",
    Action(
        help="Open Packages to find an item, legal or not: one for each coin of its worth.",
        summary="{who} unwraps {item}",
        example='Wick "Silver wire" --worth 2',
        options={
            "item": Option(help="What is inside.", required=True),
            "worth": Option(
                type="number", least=1, default=1, even_left_out=True, help="In coin, rounded up."
            ),
        },
        cost={"actions": 0, "packages": "worth"},
        effects=[Give(give="{item}")],
    ),
)
