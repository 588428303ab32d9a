"""Get a Damn Drink."""

from ledger.campaign import Choice
from ledger.engine.play import Play
from ledger.games.lancer import memory
from ledger.games.lancer.reserves import reserve
from ledger.games.lancer.rolls import D20, PilotRoll, bands
from ledger.homebrew.language import (
    Action,
    Consequence,
    Option,
    Pick,
    Question,
    Scene,
    Thread,
    decision_for,
)

# A pilot who wakes in a gutter keeps one of three things: its wording, and the two that are lost.
GUTTER = {
    "dignity": ("Your dignity", "possessions and memory"),
    "possessions": ("Everything you carried", "dignity and memory"),
    "memory": ("What happened last night", "dignity and possessions"),
}
NIGHT_OUT = {
    "reputation": Pick(text="Reputation"),
    "friend": Pick(text="Friend or contact"),
    "item": Pick(text="Item or tip"),
    "opportunity": Pick(text="Opportunity"),
}


class NightOut(PilotRoll):
    def require(self, scene: Scene) -> None:
        settings = scene.play.settings
        scene.play.require(
            not (settings.in_period and memory.NO_VENUE.of(settings)),
            "There is no drink and no entertainment to be had in this downtime.",
            "take another action",
            tells_of=[memory.NO_VENUE.memo(settings)],
            code="no-venue",
        )
        super().require(scene)

    def ask(self, scene: Scene, question: Question, **marks: bool) -> None:
        super().ask(scene, question, repeats=True, **marks)

    def accept(self, play: Play, choice: Choice, picks: list[str]) -> None:
        super().accept(play, choice, picks)
        play.require(
            len(set(picks)) == len(picks),
            f"The two picks are both {picks[0]}, and they must differ.",
            "choose two different ones",
            code="same-pick-twice",
            pick=picks[0],
        )


Drink = decision_for(
    "drink",
    Action(
        help="Get a Damn Drink: go out on the town.\n\n"
        "It needs a venue, which the GM can rule out on opening the downtime.",
        summary="{who} gets a drink ({intention})",
        example='Kestrel "Meet the dock crews" --trigger charm',
        options={"intention": Option(required=True, help="What the night is for.")},
        roll=D20,
        bands=bands(
            fail=Consequence(
                choice=Question(
                    prompt="Fun or not, the night ends badly. Choose the one thing you keep",
                    picks={
                        key: Pick(
                            text=kept,
                            effects=[
                                Thread(thread=f"{{who}} came round after a night out, minus {lost}")
                            ],
                        )
                        for key, (kept, lost) in GUTTER.items()
                    },
                )
            ),
            partial=Consequence(
                choice=Question(
                    prompt="Choose the one you gain, and then the one you lose",
                    count=2,
                    picks=NIGHT_OUT,
                    effects=[
                        reserve("{first}", "{intention}"),
                        Thread(thread="Lost on {who}'s night out: {second}", kind="cost"),
                    ],
                )
            ),
            full=Consequence(
                choice=Question(
                    prompt="Choose the two you gain",
                    count=2,
                    picks=NIGHT_OUT,
                    effects=[reserve("{first}", "{intention}"), reserve("{second}", "{intention}")],
                )
            ),
        ),
    ),
    NightOut,
)
