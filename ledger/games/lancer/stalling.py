"""Buy Some Time, which gets harder each time for the same situation."""

from ledger.dice.checks import Check
from ledger.events import RollMade
from ledger.games.lancer.reserves import reserve
from ledger.games.lancer.rolls import D20, bands
from ledger.games.lancer.subjects import SubjectRoll
from ledger.homebrew.language import (
    Action,
    Consequence,
    Need,
    Option,
    Pick,
    Question,
    Say,
    Scene,
    Thread,
    decision_for,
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
