"""Get Connected: help from a contact, and the favours that are owed for it."""

from collections.abc import Iterable

from pydantic import Field

from ledger.campaign import Campaign, Character
from ledger.campaign.secrecy import unrevealed
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Name, Who
from ledger.engine.play import Play
from ledger.engine.shifts import Memory
from ledger.errors import Refused
from ledger.events import ThreadResolved
from ledger.games.lancer import memory
from ledger.games.lancer.reserves import reserve
from ledger.games.lancer.rolls import D20, bands
from ledger.games.lancer.subjects import SubjectRoll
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
from ledger.messages.parts import command
from ledger.text.names import fold, match

HELP = reserve("{contact}: help", "{for}")


def owe_a_favour(scene: Scene) -> None:
    text = scene.say("{who} owes {contact} a favour")
    thread = effects.open_thread(scene.play, text, scene.who, "favour")
    effects.remember(scene.play, thread, memory.CONTACT, scene.given("contact"))


class Asking(SubjectRoll):
    @classmethod
    def known(cls, campaign: Campaign) -> Iterable[str]:
        owed = (memory.CONTACT.memo(it) for it in campaign.threads.live())
        public = [it.value for it in owed if it and not unrevealed(campaign, it.secret)]
        return [*public, *super().known(campaign)]


Connect = decision_for(
    "connect",
    Action(
        help="Get Connected: ask a contact for help.\n\n"
        "A favour that is owed is a thread. Resolve it when it is done, or renege on it.",
        summary="{who} gets connected with {contact}",
        example='Kestrel "Quartermaster Bao" --for "A berth on the mail run"',
        options={
            "contact": Option(required=True, help="Who is asked."),
            "for": Option(help="The help that is asked for."),
        },
        subject="contact",
        roll=D20,
        bands=bands(
            fail=Consequence(
                choice=Question(
                    prompt="{contact} wants something first",
                    picks={
                        "favour": Pick(
                            text="Do them a favour now, and get the help",
                            effects=[
                                HELP,
                                Thread(thread="{who} must do {contact} a favour now", kind="cost"),
                            ],
                        ),
                        "decline": Pick(text="Go without"),
                    },
                )
            ),
            partial=Consequence(effects=[HELP, owe_a_favour]),
            full=Consequence(effects=[HELP]),
            next_time={"full": "partial"},
        ),
    ),
    Asking,
)


class Renege(Decision):
    """Go back on a favour that is owed to a contact.

    It takes no action. From then on, a 10–19 with that contact counts as 9 or less.
    """

    command = "do renege"
    positional = ("who", "contact")
    example = "Kestrel Quartermaster"

    who: Who = Field(description="The character who owes it.")
    contact: Name = Field(description="The contact.")

    @classmethod
    def suggestions(cls, campaign: Campaign, who: Character) -> list[dict[str, str]]:
        owed = (memory.CONTACT.of(it) for it in campaign.threads.live() if it.who == who.id)
        return [{"contact": name} for name in owed if name]

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        owed = [it for it in play.campaign.threads.live() if it.who == who.id]
        oldest = {
            fold(name): (name, it) for it in reversed(owed) if (name := memory.CONTACT.of(it))
        }
        if not oldest:
            raise Refused(
                f"{who} owes no contact a favour.",
                f"{command('threads')} lists the debts.",
                code="no-favour-owed",
                who=who.id,
            )
        thread = match(self.contact, oldest.values(), "favour owed to")
        play.draw_on(thread)
        play.emit(ThreadResolved(thread=thread.id))
        contact = memory.CONTACT.of(thread, "")
        kept = Memory("connect", play.settings, contact)
        kept.keep(play, who, "partial", "fail")
        play.note(f"From now on, 10–19 with {contact} counts as 9 or less.")
        if lowered := kept.shifts().get("full"):
            with play.aside(lowered):
                kept.keep(play, who, "full", "fail")
                play.note("So does 20+, which had come to count as 10–19.")
        return f"{who} reneges on {contact}"
