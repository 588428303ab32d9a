"""Carouse, Espionage, Larceny and Research: the four actions that gather tokens."""

from typing import Annotated, TypedDict

from pydantic import Field

from ledger.campaign import Choice, Thread
from ledger.campaign.slots import typed
from ledger.engine import effects
from ledger.engine.decision import Choosing
from ledger.engine.fields import DiceCount, Name, Names, Text
from ledger.engine.figures import CHOICE, GMS
from ledger.engine.play import Play
from ledger.games.nkog import memory, purse
from ledger.games.nkog.relationships import FactionOrNpc, require_an_outsider, sour
from ledger.games.nkog.rolls import POOL, SkillCheck, highest_of, results
from ledger.games.nkog.sheet import JAIL, TOKENS
from ledger.homebrew.language import Action, Effect, Pick, Question, Scene, Stat, decision_for
from ledger.messages.parts import command

FINE = 1
ROLL = highest_of(f"{POOL} + coin")


class Payment(TypedDict):
    # The stat that paid for extra dice, to which a Critical returns 1 coin. Empty if none did.
    purse: str


class Gathering(SkillCheck):
    coin: Annotated[DiceCount, CHOICE] = Field(
        0, description="Coin to spend, for one more die each."
    )

    def pay(self, scene: Scene) -> None:
        super().pay(scene)
        dice = "Adding a die" if self.coin == 1 else f"Adding {self.coin} dice"
        scene.data.update(Payment(purse=purse.pay(scene.play, scene.who, self.coin, dice)))


class Locking(Gathering):
    complication: Annotated[Text, GMS] | None = Field(
        None, description="What stands in the way, on a Fail."
    )


class Researching(Locking):
    tome: Annotated[Name, GMS] | None = Field(
        None, description="What a Critical's rare tome is called."
    )


class Spying(Gathering, Choosing):
    faction: Annotated[FactionOrNpc, GMS] | None = Field(
        None, description="The faction or NPC that catches them, on a Fail."
    )
    choose: Annotated[Names, GMS] | None = Field(None, description="The same, as an answer.")

    def require(self, scene: Scene) -> None:
        super().require(scene)
        require_an_outsider(scene.play, self.faction or "")

    def accept(self, play: Play, choice: Choice, picks: list[str]) -> None:
        """Any faction is a valid answer, so there is nothing to check."""

    def settle(self, play: Play, choice: Choice, picks: list[str]) -> None:
        self.offend(play, picks[0])

    def offend(self, play: Play, subject: str) -> None:
        sour(play, play.campaign.character(self.who), subject)


class Stealing(Gathering):
    def accept(self, play: Play, choice: Choice, picks: list[str]) -> None:
        if picks == ["fine"] and not play.override:
            purse.require_coin(play, play.campaign.character(self.who), FINE, "The fine")


def gain(token: str, count: int) -> Effect:
    return Stat(stat=token, by=count)


def coin_back(scene: Scene) -> None:
    if paid_from := typed(Payment, scene.data)["purse"]:
        effects.change_stat(scene.play, scene.who, paid_from, 1, "a Critical covers 1 coin")
        scene.play.note("1 coin of the cost comes back.")


def tome(scene: Scene) -> None:
    effects.give(scene.play, scene.who, scene.given("tome") or "Rare tome", "tome")


def locked(token: str, usual: str) -> Effect:
    def lock(scene: Scene) -> None:
        text = scene.given("complication") or scene.say(usual)
        thread = effects.open_thread(scene.play, text, scene.who, "complication")
        effects.remember(scene.play, thread, memory.LOCKED_TOKEN, token)
        scene.play.note(
            f"1 {TOKENS[token]} waits for {command('thread resolve', {'id': thread.label})}."
        )

    return lock


def unlock(play: Play, thread: Thread) -> None:
    if thread.who and (token := memory.LOCKED_TOKEN.of(thread)):
        effects.change_stat(play, play.campaign.character(thread.who), token, 1)


def caught(scene: Scene) -> None:
    spying = scene.decision
    assert isinstance(spying, Spying)
    if spying.faction:
        spying.offend(scene.play, spying.faction)
    else:
        prompt = (
            f"Who caught them? That relationship drops by 1 ({command('faction add')} adds an NPC)"
        )
        scene.play.offer(scene.who, prompt, {}, refers="faction")


def pay_the_fine(scene: Scene) -> None:
    purse.pay(scene.play, scene.who, FINE, "The fine", "a fine")


def go_to_jail(scene: Scene) -> None:
    if scene.who.actions:
        effects.change_budget(scene.play, scene.who, -1, "lost in jail")
    else:
        effects.change_stat(scene.play, scene.who, JAIL, 1)
        scene.play.note("No action is left, so jail takes one from the next downtime.")


CAROUSE = Action(
    help="Make friends, and earn Favors.\n\n"
    "It gives 2, 2, 1 or 1, from Critical to Fail. A Critical also returns 1 coin spent. "
    "A Fail's Favor is locked until a new thread is resolved.",
    summary="{who} carouses",
    example="Wick --attribute charm --skill revelry --coin 1",
    roll=ROLL,
    bands=results(
        critical=[gain("favors", 2), coin_back],
        great=[gain("favors", 2)],
        mixed=[gain("favors", 1)],
        fail=[locked("favors", "{who} has a mess to clear up before a Favor can be used")],
    ),
)
SPY = Action(
    help="Espionage: pry into other people's affairs, and learn Secrets.\n\n"
    "It gives 2, 2, 1 or 1, from Critical to Fail. A Critical also returns 1 coin spent. "
    "A Fail costs 1 standing with whoever catches the spy.",
    summary="{who} spies",
    example="Wick --skill stealth --faction Watch",
    roll=ROLL,
    bands=results(
        critical=[gain("secrets", 2), coin_back],
        great=[gain("secrets", 2)],
        mixed=[gain("secrets", 1)],
        fail=[gain("secrets", 1), caught],
    ),
)
LARCENY = Action(
    help="Steal or deal under the table, for Unmarked Packages.\n\n"
    "It gives 2, 2, 1 or 1, from Critical to Fail. A Critical also returns 1 coin spent. "
    "After a Fail, choose a fine (1 coin) or jail (an action).",
    summary="{who} turns to larceny",
    example="Wick --skill stealth --coin 1",
    roll=ROLL,
    bands=results(
        critical=[gain("packages", 2), coin_back],
        great=[gain("packages", 2)],
        mixed=[gain("packages", 1)],
        fail=[gain("packages", 1)],
        on_a_fail=Question(
            prompt="The law has caught up",
            picks={
                "fine": Pick(text=f"pay {FINE} coin", effects=[pay_the_fine]),
                "jail": Pick(text="lose a downtime action", effects=[go_to_jail]),
            },
        ),
    ),
)
RESEARCH = Action(
    help="Study, and gather Knowledge.\n\n"
    "It gives 2, 2, 1 or 1, from Critical to Fail. A Critical also turns up a tome. "
    "A Fail's Knowledge is locked until a new thread is resolved.",
    summary="{who} researches",
    example="Wick --attribute wits --skill lore",
    roll=ROLL,
    bands=results(
        critical=[gain("knowledge", 2), tome],
        great=[gain("knowledge", 2)],
        mixed=[gain("knowledge", 1)],
        fail=[locked("knowledge", "{who} has traced some Knowledge to an out-of-the-way place")],
    ),
)

Carouse = decision_for("carouse", CAROUSE, Locking)
Spy = decision_for("spy", SPY, Spying)
Larceny = decision_for("larceny", LARCENY, Stealing)
Research = decision_for("research", RESEARCH, Researching)
