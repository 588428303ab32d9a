"""Scrounge and Barter."""

from ledger.games.lancer.reserves import reserve
from ledger.games.lancer.rolls import D20, PilotRoll, bands
from ledger.homebrew.language import (
    Action,
    Consequence,
    Option,
    Pick,
    Question,
    Thread,
    decision_for,
)

# For each catch: its wording, the note on the reserve, and what comes of it.
CATCHES = {
    "stolen": ("It is hot, and its owner is looking", "stolen", "Someone wants {thing} back"),
    "degraded": ("It is worn out or faulty", "degraded", "{thing} may fail when it counts"),
    "held": ("Someone else has it", "in other hands", "{who} has yet to get hold of {thing}"),
}
PRICES = {
    "time": "Long hours",
    "dignity": "Swallowed pride",
    "reputation": "A dent in your name",
    "health": "Your health or comfort",
}

Scrounge = decision_for(
    "scrounge",
    Action(
        help="Scrounge and Barter: track down a physical thing.",
        summary="{who} scrounges for {thing}",
        example='Kestrel "Spare coolant" --trigger get-a-hold',
        options={"thing": Option(required=True, help="What the pilot is after.")},
        roll=D20,
        bands=bands(
            fail=Consequence(
                choice=Question(
                    prompt="{thing} turns up, with a catch",
                    picks={
                        key: Pick(
                            text=text, effects=[reserve("{thing}", note), Thread(thread=then)]
                        )
                        for key, (text, note, then) in CATCHES.items()
                    },
                )
            ),
            partial=Consequence(
                effects=[reserve("{thing}")],
                choice=Question(
                    prompt="Choose what {thing} costs you",
                    picks={
                        key: Pick(
                            text=text,
                            effects=[Thread(thread=f"{{thing}} cost {{who}} {key}", kind="cost")],
                        )
                        for key, text in PRICES.items()
                    },
                ),
            ),
            full=Consequence(effects=[reserve("{thing}")]),
        ),
    ),
    PilotRoll,
)
