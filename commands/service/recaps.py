"""A session's recap, to read in one's own view or to post for all."""

from commands.service.viewing import Viewing
from ledger.campaign.secrecy import PUBLIC
from projections.export.recap_messages import for_chat
from projections.history.recap import recap
from projections.history.recap_parts import Recap
from projections.view import View


def latest_session(service: Viewing) -> int:
    return service.view().campaign.settings.session


def to_read(service: Viewing, session: int) -> Recap:
    """With whatever secrets the actor may see."""
    return recap(service.view(), session)


def to_post(service: Viewing, session: int) -> list[str]:
    """The public's, whoever asks, so that a player cannot post their own secret by mistake."""
    return for_chat(recap(View(service.ledger, None, viewer=PUBLIC), session)).messages
