"""What a front end that can ask questions needs to know around a write."""

from commands.service.receipts import EntryReport
from ledger.campaign import origin
from ledger.dice.rolling import RollNeeded, band_called
from ledger.events import ChoiceMade, RollMade, TimePassed

# The results on which an action that takes a complication makes use of it.
_COSTLY = ("costly", "fail")


def calls_for_a_complication(report: EntryReport) -> bool:
    events = report.told.events if report.told and not report.repeat else ()
    return any(isinstance(it, RollMade) and it.band in _COSTLY for it in events)


def passes_time(report: EntryReport) -> bool:
    return any(isinstance(it, TimePassed) for it in (report.told.events if report.told else ()))


def results_of(needed: RollNeeded) -> list[str]:
    """What a roll at the table can come to, best first."""
    return [band.key for band in reversed(needed.check.bands)]


def result_called(typed: str, needed: RollNeeded) -> str:
    return band_called(typed, needed.check.bands[::-1])


def asked_by(report: EntryReport) -> int | None:
    """The entry whose waiting choice this one answers."""
    events = report.told.events if report.told else []
    return next((origin(it.choice) for it in events if type(it) is ChoiceMade and it.choice), None)
