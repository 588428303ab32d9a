"""With everything self-serve, whatever a player sends gets them nothing that the book would not."""

import shutil
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from commands.service import Actor, Service
from ledger import BadInput, Refused, events
from ledger.campaign import PARTY
from ledger.engine.decision import specs
from ledger.engine.traits import Trait
from tests.commands.service.by_the_book import BOOKS, EVERY_GAME
from tests.driver import EXAMPLES, ROOT
from tests.machine.moves import Moves, as_typed

TRIES = 12
GREEDY = [0, 1, 1, 2, 3, 5, 6, 20, 30, 80, 100_000, -1, -50]
# These keep the text of their game as an earlier release wrote it.
STORED = {f"stored {game}": game for game in ("5e", "blades")}
SETTINGS = {"r10": {"dice": "stand-in"}}


@pytest.mark.parametrize("campaign", [*BOOKS, *STORED])
def test_a_player_gets_no_more_than_the_book_gives(gm, campaign):
    game = STORED.get(campaign, campaign)
    if campaign in STORED:
        frozen = ROOT / "tests" / "frozen" / "format-1-additions" / f"{game}.campaign"
        shutil.copyfile(frozen, "table.campaign")
    else:
        gm(["run", EXAMPLES / f"{game}.downtime", "-c", "table.campaign"])
    with Service.open("table.campaign", Actor("GM")) as keeper:
        table = Table(keeper, game, Random(campaign))
        commands = [it for it in keeper.ledger.rules.decisions if table.player.may_record(it)]
        for command in commands:
            for _ in range(TRIES):
                table.send(command)
        routine = [it for it in commands if not keeper.ledger.rules.has(it, Trait.OWN_BOOKS)]
    # Neither is the test idle, nor does routine play wait.
    assert table.fates["recorded"] > len(routine) < table.fates["waits"] + table.fates["recorded"]
    assert table.fates["waits"]


@pytest.mark.parametrize("game", BOOKS)
def test_on_trust_a_player_moves_only_their_own_books_and_every_claim_is_listed(gm, game):
    gm(["run", EXAMPLES / f"{game}.downtime", "-c", "table.campaign"])
    with Service.open("table.campaign", Actor("GM")) as keeper:
        table = TrustingTable(keeper, game, Random(game))
        keeper.record("rules set", {"settings": {"self-serve": "off", "trust": "on"}})
        for command in [it for it in keeper.ledger.rules.decisions if table.player.may_record(it)]:
            for _ in range(TRIES // 2):
                table.send(command)
    assert table.fates["claimed"] > TRIES
    assert table.fates["waits"]


class Table:
    def __init__(self, keeper, game, rng):
        self.keeper, self.ledger, self.book, self.rng = keeper, keeper.ledger, BOOKS[game], rng
        self.player = Service(self.ledger, Actor("Cheat", gm=False))
        self.moves, self.fates = Moves(self.ledger, as_typed(self.ledger)), Counter()
        own = next(it for it in self.ledger.campaign.crew() if not it.npc and not it.away)
        self.own, self.name = own.id, own.name
        keeper.record("character player", {"who": own.name, "player": "Cheat"})
        keeper.record("rules set", {"settings": {"self-serve": "all", **SETTINGS.get(game, {})}})
        keeper.record("give", {"who": own.name, "thing": "Rope", "count": 3})
        for stat in sorted(self.book.money):
            keeper.record("adjust", {"who": own.name, "stats": {stat: 3}}, {"override": "rich"})
        if not self.ledger.campaign.settings.in_period:
            keeper.record("open", {"days": 30} if self.ledger.rules.game.budget == "days" else {})
        keeper.record("grant", {"who": own.name, self.ledger.rules.game.budget: 3})

    def send(self, command):
        fields = self.fields(command)
        try:
            answer = self.player.submit(command, fields)
        except (BadInput, Refused):
            return
        if hasattr(answer, "request"):
            self.fates["waits"] += 1
            self.player.withdraw(answer.request)
            return
        self.fates["recorded"] += 1
        entry = self.ledger.history.entry(answer.entry)
        assert not (faults := [*self.faults(entry)]), (command, fields, faults)
        if command != "choose" and not answer.offers:
            self.keeper.undo()

    def fields(self, command):
        kind, rng = self.ledger.rules.decision(command), self.rng
        known = specs(kind)
        played = [fields for name, fields in self.moves.played if name == command]
        fields = dict(rng.choice(played)) if played and rng.random() < 0.5 else {}
        fields = {name: it for name, it in fields.items() if known[name].required}
        chance = rng.choice([0, 0.1, 0.3])
        for name, spec in known.items():
            if name not in fields and (spec.required or rng.random() < chance):
                fields[name] = self.value(spec)
        if command == "choose":
            with suppress(IndexError):
                return self.moves.answer(rng)
        actor = known.get(kind.actor_field)
        who = "party" if rng.random() < 0.1 else self.name
        return fields | ({actor.name: who if actor.ref else "Cheat"} if actor else {})

    def value(self, spec):
        own, rng = self.ledger.campaign.character(self.own), self.rng
        if spec.numeric:
            return rng.choice(GREEDY)
        if spec.ref and spec.ref.kind == "stat":
            return rng.choice([*own.stats, *self.ledger.rules.known_stats, "6", "30"])
        if spec.name in ("thing", "amount", "give", "get") and not spec.ref:
            return rng.choice([*(f"{stat}=1" for stat in own.stats), "Rope"])
        if spec.name == "stats":
            return {rng.choice([*own.stats, "made-up"]): rng.choice(GREEDY)}
        if spec.name == "price" and spec.shape == "value":
            return rng.choice([0.02, 1, 100_000])
        return self.moves.value(rng, spec, False)

    def faults(self, entry):
        if entry.command == "note":
            return
        if self.ledger.rules.has(entry.command, Trait.OWN_BOOKS) or entry.claims:
            yield "a claim was believed"
        yield from self.figures(entry)
        yield from self.results(entry)

    def figures(self, entry):
        for name, spec in specs(self.ledger.rules.decision(entry.command)).items():
            value = entry.given.get(name)
            if value in (None, False, spec.default) and value != 1:
                continue
            if spec.ref and spec.ref.kind == "stat":
                if value in self.book.not_ratings or value.lstrip("-").isdecimal():
                    yield f"{value} passed as a rating"
            elif spec.numeric or spec.shape in ("flag", "pairs") or name == "price":
                decided = EVERY_GAME | self.book.free | self.book.settled
                if name not in decided and value != spec.default:
                    yield f"the player's {name} was believed"
                elif name in self.book.settled and not self.gains_nothing(entry, name):
                    yield f"the player's {name} bettered the book's"

    def gains_nothing(self, entry, name):
        """Whether the figure left them no richer, and rolling no more dice, than the book's."""
        self.keeper.undo()
        plain = {field: it for field, it in entry.given.items() if field != name}
        try:
            decision = self.ledger.rules.as_stored(entry.command, plain)
            by_the_book = self.ledger.carry_out(decision, dry_run=True)
        except (BadInput, Refused):
            return True
        finally:
            self.keeper.redo()
        if by_the_book.forecast:
            dice = len(by_the_book.forecast.check.sides)
            return name == "risk" or len(entry.outcome.rolls[0].sides) <= dice
        return self.wealth(entry.outcome) <= self.wealth(by_the_book.entry.outcome)

    def wealth(self, outcome):
        moves = (it for it in outcome.events if isinstance(it, events.StatChanged))
        return sum(it.by for it in moves if it.who == self.own and it.stat in self.book.money)

    def results(self, entry):
        action, happened = entry.command.removeprefix("do "), entry.outcome.events
        for event in happened:
            dice = len(event.sides) if isinstance(event, events.RollMade) else 0
            # A bare roll has no effect, so any dice will do.
            if dice > self.book.most_dice and action != "roll":
                yield f"{dice} dice were rolled"
            if not isinstance(event, events.StatChanged):
                continue
            if action in ("transfer", "split", "trade") and event.stat not in self.book.money:
                yield f"{event.stat} changed hands"
            bounded = event.stat in self.book.gains and action not in ("choose", "split")
            if bounded and event.who == self.own:
                most = self.book.gains[event.stat].get(action, 0)
                yield from [f"{event.stat} rose by {event.by}"] * (event.by > most)
            anothers = event.who not in (self.own, PARTY) and event.who[0] == "c"
            if anothers and event.by < 0 and event.stat in self.book.money:
                yield f"someone else paid {event.stat}"
        gained = [it for it in happened if isinstance(it, events.HoldingGained)]
        paid = any(isinstance(it, events.Posting) and it.by < 0 for it in happened) or any(
            isinstance(it, events.HoldingLost) for it in happened
        )
        if gained and not paid and action not in {"choose", *self.book.gifts}:
            yield f"{gained[0].name} came free"


class TrustingTable(Table):
    def faults(self, entry):
        if entry.claims:
            self.fates["claimed"] += 1
            if entry.number not in [it.entry for it in self.keeper.claims_to_review()]:
                yield "the GM is not told"
        else:
            yield from super().faults(entry)
        if self.ledger.rules.has(entry.command, Trait.ACTION | Trait.ANSWER):
            return
        for event in entry.outcome.events:
            if isinstance(event, events.StatChanged) and event.stat == "made-up":
                yield "a stat was invented"
        for subject in entry.outcome.subjects() - {PARTY}:
            character = self.ledger.campaign.characters.get(subject)
            if subject[0] == "f" or (character and character.player != "Cheat"):
                yield f"{subject} is not theirs"
