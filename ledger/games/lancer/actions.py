"""The actions that leave nothing behind but reserves and threads."""

from ledger.actions import (
    Action,
    Consequence,
    Need,
    Option,
    Pick,
    Question,
    Say,
    Scene,
    TableAction,
    Thread,
    decision_for,
)
from ledger.campaign import Choice
from ledger.dice.checks import Check
from ledger.events import RollMade
from ledger.games.lancer import memory
from ledger.games.lancer.reserves import reserve
from ledger.games.lancer.rolls import D20, PilotRoll, bands
from ledger.games.lancer.subjects import SubjectRoll
from ledger.rules import effects
from ledger.rules.play import Play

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
    gm_fields = ("choose",)

    def pay(self, scene: Scene) -> None:
        if scene.play.settings.in_period:
            super().pay(scene)
        else:
            effects.require_present(scene.play, scene.who)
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


class Stalling(SubjectRoll):
    def remember(self, scene: Scene, roll: RollMade, check: Check) -> None:
        """A 20+ that counted as 10–19 was that result, and so shares its next time."""
        super().remember(scene, roll, check)
        if roll.rolled != roll.band and (lower := self.action.bands[roll.band].next_time):
            play, kept = scene.play, self.memory(scene)
            with play.aside(kept.shifts().get(roll.rolled)):
                kept.keep(play, scene.who, roll.rolled, lower)
                play.note(f"So does {check.label_of(roll.rolled)}.")


BuyTime = decision_for(
    "buy-time",
    Action(
        help="Buy Some Time: hold off what is coming.\n\n"
        "Each result of 10 or more counts one band lower when it comes up again for the same "
        "situation, whoever rolls.",
        summary="{who} buys time against {situation}",
        example='Kestrel "The blockade" --trigger stay-cool',
        options={
            "situation": Option(required=True, help="What is being held off."),
            "plan": Option(help="How."),
        },
        subject="situation",
        roll=D20,
        effects=[Say(say="The plan: {plan}", when=Need(option="plan"))],
        bands=bands(
            fail=Consequence(
                choice=Question(
                    prompt="Time is running out on {situation}",
                    picks={
                        "drastic": Pick(
                            text="Do something drastic at once, and gain a little",
                            effects=[
                                reserve("{situation}: a little time"),
                                Thread(thread="{who} did something drastic about {situation}"),
                            ],
                        ),
                        "caught": Pick(
                            text="Let it arrive",
                            effects=[Thread(thread="{situation} catches up with {who}")],
                        ),
                    },
                )
            ),
            partial=Consequence(effects=[reserve("{situation}: time", "on a knife edge")]),
            full=Consequence(effects=[reserve("{situation}: time", "good for the whole mission")]),
            next_time={"partial": "fail", "full": "partial"},
        ),
    ),
    Stalling,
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
        )


Drink = decision_for(
    "drink",
    Action(
        help="Get a Damn Drink: go out on the town.\n\n"
        "It needs a venue, which `open --no-venue` rules out.",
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
