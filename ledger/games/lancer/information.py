"""Gather Information."""

from ledger.games.lancer.reserves import reserve
from ledger.games.lancer.rolls import D20, PilotRoll, bands
from ledger.homebrew.language import (
    Action,
    Consequence,
    Need,
    Option,
    Pick,
    Question,
    Say,
    Thread,
    decision_for,
)

INFORMATION = reserve("{subject}: information")

GatherInformation = decision_for(
    "gather-information",
    Action(
        help="Gather Information: look into something.",
        summary="{who} gathers information on {subject}",
        example='Kestrel "The governor" --trigger investigate',
        options={
            "subject": Option(required=True, help="What is looked into."),
            "method": Option(help="How."),
        },
        roll=D20,
        effects=[Say(say="The method: {method}", when=Need(option="method"))],
        bands=bands(
            fail=Consequence(
                choice=Question(
                    prompt="The search goes badly",
                    picks={
                        "trouble": Pick(
                            text="Learn it, and land in trouble at once",
                            effects=[
                                INFORMATION,
                                Thread(thread="{who} is in trouble for prying into {subject}"),
                            ],
                        ),
                        "leave": Pick(text="Walk away safely, with nothing"),
                    },
                )
            ),
            partial=Consequence(
                effects=[INFORMATION],
                choice=Question(
                    prompt="The search leaves a mark",
                    picks={
                        "evidence": Pick(
                            text="Anyone can see that you were there",
                            effects=[Thread(thread="{who} left traces, prying into {subject}")],
                        ),
                        "scapegoat": Pick(
                            text="Someone is silenced, or takes the blame",
                            effects=[
                                Thread(thread="Someone paid for {who}'s prying into {subject}")
                            ],
                        ),
                    },
                ),
            ),
            full=Consequence(effects=[INFORMATION]),
        ),
    ),
    PilotRoll,
)
