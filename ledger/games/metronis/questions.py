"""What the rules leave to the GM waits as a thread."""

from ledger.campaign import Character
from ledger.engine import effects
from ledger.engine.play import Play


def ask(play: Play, text: str, who: Character, role: str) -> None:
    """A question that is still unanswered is pointed to, and not asked again."""
    for thread in play.campaign.threads.live():
        if not thread.finished and thread.text == text:
            with play.aside(thread):
                play.note(f"Thread {thread.label} is still open: {text}")
            return
    effects.open_thread(play, text, who, "complication", role)


def role_of(*parts: str) -> str:
    return ".".join(filter(None, parts))
