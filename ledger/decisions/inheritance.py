"""What passes from a character to their heir."""

from collections.abc import Iterable

from ledger.campaign import PARTY, Character
from ledger.decisions.goods import hand_over
from ledger.decisions.projects import hand_on
from ledger.engine import effects
from ledger.engine.play import Play
from ledger.errors import BadInput


def bequeath(play: Play, who: Character, heir: Character, stats: Iterable[str]) -> None:
    """Each thing passes in an aside, so that a secret one does not make the whole entry secret."""
    if heir is who:
        raise BadInput(
            f"{who} cannot be their own heir.",
            "Name another character, or the party.",
            "same-side",
            field="heir",
        )
    play.require(not heir.retired, heir.gone, "name another heir", code="retired", field="heir")
    for key in stats:
        _leave_stat(play, who, heir, key)
    for held in who.held():
        with play.aside(held):
            hand_over(play, who, heir, held, held.quantity)
    to = None if heir.id == PARTY else heir
    for project in [it for it in play.campaign.projects.live() if it.owner == who.id]:
        with play.aside(project):
            if play.rules.game.can_hand_on(project, to):
                hand_on(play, project, to)
            else:
                play.note(f"{project} cannot be handed on, and stays with {who}.")


def _leave_stat(play: Play, who: Character, heir: Character, key: str) -> None:
    if key.lstrip("-").isdecimal() and key not in who.stats:
        raise BadInput(
            f"{key} is a number, and not a stat.",
            "The heir gets all of a named stat.",
            "not-a-stat",
            field="leaves",
        )
    amount = who.amount(key)
    with play.aside():
        effects.change_stat(play, who, key, -amount)
        effects.change_stat(play, heir, key, amount)
