"""Where the faces of a roll come from: the table, the record, or the ledger's own dice."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from random import SystemRandom
from typing import Any, NamedTuple

from ledger import limits
from ledger.campaign import Change
from ledger.dice.checks import Band, Check, Reading, shown
from ledger.errors import BadInput
from ledger.events.story import RollMade, RollSource
from ledger.messages.parts import Message, either, field
from ledger.text.names import counted, match_word, slug

ROLL_FIELDS = ("dice", "total", "result")

_COMMAS = either(", with commas")

# Takes a die's sides and gives a face.
Roller = Callable[[int], int]


def roll_die(sides: int) -> int:
    return SystemRandom().randint(1, sides)


def band_called(typed: str, bands: Sequence[Band]) -> str:
    """The key of a band, from that key, its beginning, or the label that an entry prints."""
    keys, wanted = [it.key for it in bands], slug(typed)
    labelled = [it.key for it in bands if slug(it.label) == wanted]
    if len(labelled) == 1 and not any(key.startswith(wanted) for key in keys):
        return labelled[0]
    return match_word(typed, keys, "result")


def _how_to_roll(check: Check) -> Message:
    if not (bands := check.bands[::-1]):
        return f"Roll at the table and {either('add', 'fill in')} {field('dice')} with the faces."
    keys = ", ".join(band.key for band in bands)
    how = either(f"add {field('result')} with one of: {keys}", f"pick the {field('result')}")
    return f"Roll at the table and {how}. {check.lacks_dice}".strip()


class RollNeeded(BadInput):
    """The rules call for a roll that nobody has made, and that the ledger may not make."""

    code = "roll-needed"

    def __init__(self, check: Check, role: str = "roll") -> None:
        super().__init__(
            f"This needs a roll: {check.describe()}.",
            _how_to_roll(check),
            pool=check.describe(),
            results=[band.key for band in reversed(check.bands)],
            field="result" if check.bands else "dice",
        )
        self.check, self.role = check, role
        # What the decision had done by the time it came to the roll.
        self.changes: list[Change] = []
        self.charges: list[Any] = []


class Throw(NamedTuple):
    source: RollSource
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    reading: Reading
    remark: str = ""


@dataclasses.dataclass(frozen=True)
class Dice:
    """With no roller, nothing is rolled. That is how previews and corrections run."""

    roller: Roller | None = None
    # By role, the rolls of the entry that is being decided again.
    recorded: Mapping[str, RollMade] = dataclasses.field(default_factory=dict)
    # Whether the decision's own dice have just been typed, and so must fit the pool.
    fresh: bool = True
    # Whether the recorded results stand, whatever has changed around them.
    held: bool = False
    # Whether this only asks what an action would do, so that schedules' dice can be left out.
    supposing: bool = False


class Cup:
    """Serves the rolls of one decision in turn. Table faces are used up from the left."""

    def __init__(self, dice: Dice, given: Mapping[str, Any]) -> None:
        self._dice = dice
        self._faces: list[int] = list(given.get("dice") or ())
        self._total: int | None = given.get("total")
        self._result: str | None = given.get("result")
        self._given = len(self._faces)
        self._pools: list[Check] = []

    def is_settled(self, role: str) -> bool:
        """Whether the table or the record has this roll, so that the ledger will not make it."""
        return role in self._dice.recorded or self._has_unused()

    def throw(self, role: str, check: Check, from_table: bool = True) -> Throw:
        """Without `from_table`, what the table gave is left for other rolls."""
        limits.pool(len(check.sides), 0)
        recorded = self._dice.recorded.get(role)
        if not from_table:
            return self._again(recorded, check) if recorded else self._from_ledger(role, check)
        self._pools.append(check)
        if recorded and not (self._dice.fresh and self._has_unused()):
            self._faces, self._total, self._result = [], None, None
            return self._again(recorded, check)
        if self._has_unused():
            return self._from_table(check)
        return self._from_ledger(role, check)

    def _from_ledger(self, role: str, check: Check) -> Throw:
        if self._dice.roller is None or check.lacks_dice:
            raise RollNeeded(check, role)
        faces: tuple[int, ...] = ()
        while more := check.sides_for(faces)[len(faces) :]:
            faces += tuple(map(self._dice.roller, more))
        return Throw("ledger", check.sides_for(faces), faces, check.read(faces))

    def finish(self) -> None:
        if not self._dice.fresh or not self._has_unused():
            return
        if self._pools and self._faces:
            raise self._wrong_count()
        raise BadInput(
            "This calls for no such roll.",
            f"Leave out {field('dice')}, {field('total')} and {field('result')}.",
            code="no-such-roll",
        )

    def _has_unused(self) -> bool:
        return bool(self._faces) or self._total is not None or self._result is not None

    def _from_table(self, check: Check) -> Throw:
        if self._result is not None:
            if not check.bands:
                raise BadInput(
                    f"This roll ({check.describe()}) gives an amount, not a result.",
                    f"Give {field('dice')} or {field('total')}.",
                    code="roll-has-no-result",
                    pool=check.describe(),
                )
            typed, self._result = self._result, None
            return Throw("result", (), (), Reading(band_called(typed, check.bands)))
        if self._total is not None:
            total, self._total = self._total, None
            return Throw("total", (), (), check.read_total(total))
        if check.lacks_dice:
            raise BadInput(
                "The ledger cannot read these faces.",
                _how_to_roll(check),
                code="unreadable-faces",
                field="dice",
            )
        pool = check.sides_for(self._faces)
        faces, self._faces = tuple(self._faces[: len(pool)]), self._faces[len(pool) :]
        if len(check.sides) <= len(faces) < len(pool):
            raise BadInput(
                f"A d{pool[len(faces)]} has exploded, and {field('dice')} has no face for its "
                "next roll.",
                "Give the pool's faces, then one more for each top face, in turn.",
                code="exploded-die",
                field="dice",
                sides=pool[len(faces)],
            )
        if len(faces) < len(pool):
            raise self._wrong_count()
        for face, sides in zip(faces, pool, strict=True):
            if not 1 <= face <= sides:
                raise BadInput(
                    f"A d{sides} cannot show {face}. The pool is {check.describe()}.",
                    f"Give the faces in the pool's order{_COMMAS}.",
                    code="impossible-face",
                    field="dice",
                    face=face,
                    sides=sides,
                )
        return Throw("dice", pool, faces, check.read(faces))

    def _again(self, roll: RollMade, check: Check) -> Throw:
        as_recorded = Throw(
            roll.source, roll.sides, roll.faces, Reading(roll.rolled, roll.total, roll.working)
        )
        if check.bands and all(band.key != roll.rolled for band in check.bands):
            raise RollNeeded(check, roll.role)
        if self._dice.held or roll.source == "result":
            return as_recorded
        if roll.source == "total" and roll.total is not None:
            return as_recorded._replace(reading=check.read_total(roll.total))
        if roll.sides == check.sides_for(roll.faces) and not check.lacks_dice:
            return as_recorded._replace(reading=check.read(roll.faces))
        return as_recorded._replace(
            remark=f"The pool would now be {check.describe()}. Dice are never rolled again, "
            f"so the recorded result of {shown(roll.faces)} stands."
        )

    def _wrong_count(self) -> BadInput:
        pools = ", then ".join(check.describe() for check in self._pools)
        count = sum(len(check.sides) for check in self._pools)
        return BadInput(
            f"The pool is {pools}: {counted(count, 'die', 'dice')}, but {field('dice')} has "
            f"{counted(self._given, 'face')}.",
            f"Give one face for each die{_COMMAS}.",
            code="wrong-face-count",
            field="dice",
            needed=count,
            given=self._given,
        )
