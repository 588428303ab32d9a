"""Random decisions and corrections in every game, held against the oracle.

For a longer search, set DOWNTIME_MACHINE_RUNS to the number of campaigns for each game.
"""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from commands.cli.context import Context
from commands.cli.main import dispatch
from commands.service import Actor, Service
from ledger import BadInput, Ledger, Refused
from ledger.campaign import Campaign
from ledger.campaign.secrecy import Viewer
from ledger.corrections.plan import Amend, Insert, Void
from ledger.games import game_ids
from ledger.integrity.verify import verify
from ledger.receipt import Receipt
from projections import View
from projections.history.why import explain
from tests.machine.moves import (
    MARKER,
    OTHER_PLAYER,
    VIEWER,
    Moves,
    as_typed,
    furnish,
    is_marked,
    keep_the_viewer_seated,
    random_stamp,
    seat_the_players,
)
from tests.machine.oracle import Oracle

RUNS = int(os.environ.get("DOWNTIME_MACHINE_RUNS", 6))
READS = ["status", "sheet", "projects", "factions", "threads", "rules", "timeline"]
READS += ["log --all", "replay", "audit", "diff 1"]


class Table(RuleBasedStateMachine):
    example: Path
    played: list

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(dir="."))
        shutil.copy(self.example, self.folder / "table.campaign")
        self.ledger = Ledger.open(self.folder / "table.campaign")
        self.ledger.store.sql("PRAGMA synchronous = OFF")
        self.moves = Moves(self.ledger, self.played)
        self.oracle = Oracle()
        for entry in self.ledger.history.stream():
            self.oracle.take(entry)
        self.stored = list(self.ledger.store.rows())
        self.own_requests = set()
        self.rng, self.failed = Random(0), False

    @initialize(seed=st.integers(0, 2**32))
    def load_the_dice(self, seed):
        self.rng = Random(seed)
        self.ledger.roller = lambda sides: self.rng.randint(1, sides)

    @rule()
    def play_and_then_correct(self):
        for _ in range(10):
            stamp = self.stamp()
            with suppress(BadInput, Refused):
                self.wrote(
                    self.ledger.decide(*self.moves.decision(self.rng, is_marked(stamp)), stamp)
                )
        if secrets := [it for it in self.oracle.done if it.secret]:
            with suppress(BadInput, Refused):
                reveal = self.moves.reveal(self.rng, self.rng.choice(secrets))
                self.wrote(self.ledger.decide(*reveal))
        self.rng.choice([self.void, self.amend, self.insert])()

    @rule()
    def play_a_scene_and_correct_it(self):
        (moves, amendment), played = self.moves.scene(self.rng), []
        for move in moves:
            with suppress(BadInput, Refused):
                self.wrote(receipt := self.ledger.decide(*move))
                played += receipt.entries
        if played:
            self.correct(lambda: Amend(self.rng.choice(played).number, amendment))
            self.correct(lambda: Void(self.rng.choice(played).number))

    @rule()
    def request_and_approve(self):
        """Some are left waiting, to be approved after history has been corrected."""
        service = Service(self.ledger, Actor("GM", signed_in=True))
        before = self.ledger.campaign.copy()
        for _ in range(4):
            with suppress(BadInput, Refused):
                service.request(*self.moves.decision(self.rng, False), {"by": VIEWER})
        waiting = service.requests()
        assert before.changes_to(self.ledger.campaign) == []
        for request in self.rng.sample(waiting, min(3, len(waiting))):
            try:
                number = service.approve(request.request).entry
            except (BadInput, Refused):
                assert service.request_of(request.request).status == "waiting"
                service.reject(request.request, "Not now")
                continue
            assert (request.problem, service.request_of(request.request).entry) == (None, number)
            if number:
                entry = self.ledger.history.entry(number)
                typist = None if request.request in self.own_requests else "GM"
                assert (entry.by, entry.written_by) == (VIEWER, typist)
                self.wrote(Receipt(entry, self.ledger.campaign))
        self.agrees()

    @rule()
    def a_trusted_player_keeps_their_books(self):
        own = [it for it in self.ledger.campaign.crew() if it.player == VIEWER]
        self.wrote(self.ledger.decide("rules set", {"settings": {"trust": "on"}}))
        player = Service(self.ledger, Actor(VIEWER, gm=False, signed_in=True))
        start = self.ledger.history.head
        for who in own[:1] * 4:
            stamp = {"secret": self.rng.random() < 0.3}
            with suppress(BadInput, Refused):
                report = player.submit(*self.moves.in_the_books(self.rng, False, who), stamp)
                self.own_requests.add(getattr(report, "request", None))
        written = list(self.ledger.history.stream(start))
        for entry in written:
            assert (entry.by, entry.approved_by) == (VIEWER, None)
            self.wrote(Receipt(entry, self.ledger.campaign))
        if written:
            self.correct(lambda: Void(self.rng.choice(written).number))

    @rule()
    def void(self):
        self.correct(lambda: Void(self.pick().number))

    @rule()
    def amend(self):
        entry = self.pick()
        for _ in range(self.rng.randint(1, 2)):
            self.correct(lambda: Amend(entry.number, self.moves.amendment(self.rng, entry)))

    @rule()
    def void_and_hide(self):
        entry = self.pick()
        if self.correct(lambda: Void(entry.number)) and not entry.secret:
            self.correct(lambda: Amend(entry.number, {"secret": True}))

    @rule()
    def strike_a_slip_and_hide_it(self):
        slip = f"Slip{self.ledger.history.head}x"
        self.wrote(receipt := self.ledger.decide("note", {"text": slip}))
        number = receipt.entry.number
        assert self.correct(lambda: Void(number))
        assert slip in self.printed("log --all --public")
        assert self.correct(lambda: Amend(number, {"secret": True}))
        assert slip not in self.printed("log --all --public")

    @rule()
    def insert(self):
        stamp = self.stamp()
        anchors = [it.number for it in self.oracle.done if it.decides]

        def request():
            move = self.moves.decision(self.rng, is_marked(stamp))
            return Insert(self.rng.choice(anchors), *move)

        self.correct(request, stamp)

    @rule()
    def several_as_one(self):
        anchors = [it.number for it in self.oracle.done if it.decides]

        def part():
            entry, stamp, kind = self.pick(), self.stamp(), self.rng.randrange(3)
            if kind == 0:
                return Void(entry.number), None
            if kind == 1:
                return Amend(entry.number, self.moves.amendment(self.rng, entry)), None
            move = self.moves.decision(self.rng, is_marked(stamp))
            return Insert(self.rng.choice(anchors), *move), stamp

        for _ in range(3):
            if self.correct(lambda: [part() for _ in range(self.rng.randint(2, 3))]):
                break

    @rule()
    def undo_and_redo(self):
        for _ in range(self.rng.randint(1, 3)):
            if len(self.oracle.done) > 1:
                self.wrote(self.ledger.undo())
        for _ in range(self.rng.randint(0, 3)):
            if self.oracle.undone:
                self.wrote(self.ledger.redo())
            else:
                with pytest.raises(Refused):
                    self.ledger.redo()
        self.agrees()

    @rule()
    def void_then_undo_changes_nothing(self):
        before = self.ledger.campaign.copy()
        if self.correct(lambda: Void(self.pick().number)):
            self.wrote(self.ledger.undo())
        assert before.changes_to(self.ledger.campaign) == []

    def stamp(self):
        return random_stamp(self.rng, self.ledger, secrets=0.3, overrides=0.2)

    def pick(self):
        """Any entry, but often one that much hangs on, or that has been corrected before."""
        done = self.oracle.done
        touched = {number for it in done if it.correction for number in it.correction.targets}
        pools = [done, done[-12:], [it for it in done if it.command == "open" or it.outcome.rolls]]
        pools.append([it for it in done if it.correction or it.number in touched])
        return self.rng.choice(self.rng.choice(pools) or done)

    def correct(self, make_request, stamp=None):
        """Tries until a request is taken, settling its conflicts at random."""
        for _ in range(6):
            request, keep, drop = make_request(), set(), set()
            with suppress(BadInput, Refused):
                while not (receipt := self.attempt(request, stamp, keep=keep, drop=drop)).written:
                    if receipt.needless:
                        return False
                    assert receipt.conflicts
                    for conflict in receipt.conflicts:
                        keep.discard(conflict.entry)
                        (keep if conflict.can_keep and self.rng.random() < 0.7 else drop).add(
                            conflict.entry
                        )
                break
        else:
            return False
        self.wrote(receipt)
        self.agrees()
        return True

    def attempt(self, request, stamp, **settled):
        if isinstance(request, list):
            return self.ledger.correct_together(request, **settled)
        return self.ledger.correct(request, stamp, **settled)

    def wrote(self, receipt):
        if receipt.needless:
            return
        # The rules have not changed, so this would mean that a rule is not a pure function.
        assert not [it for it in receipt.remarks if "older rules" in it.text]
        for entry in receipt.entries:
            self.oracle.take(entry)
        self.stored += self.ledger.store.rows(len(self.stored))

    def agrees(self):
        self.failed = True
        assert self.oracle.campaign().changes_to(self.ledger.campaign) == []
        self.failed = False

    def teardown(self):
        with self.ledger:
            if not self.failed:
                self.agrees()
                assert list(self.ledger.store.rows()) == self.stored
                verify(self.ledger.history)
                self.every_why_adds_up()
                self.snapshots_change_nothing()
                self.audiences_agree()
                self.writers_stay_named()
                self.no_secret_shows()
        shutil.rmtree(self.folder)

    def every_why_adds_up(self):
        point = self.rng.randint(1, self.ledger.history.head)
        for at, as_recorded in ((None, False), (None, True), (point, False), (point, True)):
            view = View(self.ledger, at, as_recorded=as_recorded)
            for cell in numbers(view):
                found = explain(view, cell)
                assert sum(row.change for row in found.rows) == found.value, (cell, at, as_recorded)

    def snapshots_change_nothing(self):
        history, scratch = self.ledger.history, Campaign()
        history.fold(scratch, 0, history.head)
        assert scratch.changes_to(Ledger(self.ledger.store).campaign) == []
        points = self.rng.sample(range(1, history.head + 1), min(4, history.head))
        with_them = [View(self.ledger, at).campaign.copy() for at in points]
        history.snapshots.clear()
        for at, campaign in zip(points, with_them, strict=True):
            assert View(self.ledger, at).campaign.changes_to(campaign) == []

    def audiences_agree(self):
        audiences = self.oracle.audiences()
        for player in (VIEWER, OTHER_PLAYER):
            knows = View(self.ledger, viewer=Viewer.player(player)).knows_secret
            seen = {it for it in audiences if knows([it])}
            assert seen == {it for it, players in audiences.items() if player in players}

    def writers_stay_named(self):
        """No correction can pass an entry off as its author's own."""
        for entry in [it for it in self.oracle.done if it.written_by][-5:]:
            assert "'written_by': 'GM'" in self.printed(f"show {entry.number}")

    def printed(self, line, as_json=True):
        context = Context()
        context.use(Service(self.ledger, Actor("GM")))
        context.held, context.json = [], as_json
        dispatch(context, line.split())
        return repr([list(it) if hasattr(it, "__next__") else it for it in context.held])

    def no_secret_shows(self):
        keep_the_viewer_seated(self.ledger)
        point = self.rng.randint(1, self.ledger.history.head)
        secrets = [it.number for it in self.oracle.done if it.outcome.secret or it.correction]
        shows = [f"show {number}" for number in secrets[-5:]]
        for reading in ("", "--as-recorded", f"--at {point}"):
            for line in READS + (shows if "--at" not in reading else []):
                viewer = self.rng.choice(["--public", f"--as {VIEWER}"])
                text = self.printed(f"{line} {reading} {viewer}", line != "sheet")
                at = text.lower().find(MARKER.lower())
                assert at < 0, f"{line} {reading}: {text[max(at - 400, 0) : at + 100]}"
        view = View(self.ledger, viewer=Viewer.player(VIEWER))
        assert all(MARKER not in repr(explain(view, cell)) for cell in numbers(view))


def numbers(view):
    campaign = view.campaign
    for it in campaign.characters.live():
        yield it.id, view.rules.game.budget, None
        yield from ((it.id, "stats", key) for key in it.stats)
        yield from ((it.id, "holdings", key) for key in it.holdings)
        yield from ((it.id, "standings", key) for key in it.standings)
    for it in campaign.factions.all():
        yield from ((it.id, "stats", key) for key in it.stats)
    for it in campaign.projects.all():
        if view.knows_number((it.id, "progress", None)):
            yield it.id, "progress", None


@pytest.mark.parametrize("game", game_ids())
def test_corrections_agree_with_a_campaign_that_never_needed_them(gm, monkeypatch, game):
    monkeypatch.setattr("ledger.ledger.INTERVAL", 7)
    monkeypatch.setattr("ledger.store.snapshots.INTERVAL", 7)
    furnish(gm, game, "example.campaign")
    with Ledger.open("example.campaign") as ledger:
        played = as_typed(ledger)
        seat_the_players(ledger)
        known = {"example": Path("example.campaign"), "played": played}
    options = settings(max_examples=RUNS, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(type("Table", (Table,), known), settings=options)
