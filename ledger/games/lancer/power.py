"""Power at a Cost: no roll, and a price that the GM picks."""

from typing import Annotated

from ledger.campaign import Campaign
from ledger.engine.fields import Names
from ledger.engine.figures import GMS
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.games.lancer.reserves import reserve
from ledger.homebrew.language import (
    Action,
    Option,
    Pick,
    Question,
    Scene,
    TableAction,
    Thread,
    decision_for,
)

COSTS = {
    "time": "It takes far longer than planned",
    "risk": "Getting it is seriously dangerous",
    "sacrifice": "Something has to be given up for it",
    "enemy": "It angers someone who matters",
    "off-plan": "The plan comes apart on the way",
    "information": "It is unsafe without knowing more",
    "fragile": "It will not last long",
    "resources": "It takes more supplies, from a known source",
    "lesser": "It is a poorer or smaller version",
}


class FreeOnAMission(TableAction):
    choose: Annotated[Names | None, GMS] = None

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        """The pilot has it only once the GM has set its price."""
        return super().claims(campaign, rules) | {"choose"}

    def pay(self, scene: Scene) -> None:
        if scene.play.settings.in_period:
            super().pay(scene)
        else:
            scene.play.note("No downtime is open, so this is on a mission and takes no action.")


PowerAtACost = decision_for(
    "power-at-a-cost",
    Action(
        help="Power at a Cost: get what you want, at the GM's price.\n\n"
        "There is no roll. It takes the action in downtime, and is free on a mission.",
        summary="{who} seeks power at a cost: {want}",
        example='Kestrel "Orbital survey" --choose enemy,fragile',
        options={"want": Option(required=True, help="What the pilot is after.")},
        effects=[reserve("{want}")],
        choice=Question(
            prompt="The GM sets the price of {want}",
            most=2,
            picks={
                key: Pick(text=text, effects=[Thread(thread=f"{{want}}: {text}", kind="cost")])
                for key, text in COSTS.items()
            },
        ),
    ),
    FreeOnAMission,
)
