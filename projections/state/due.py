"""What is due for a character, such as a level."""

from typing import TYPE_CHECKING

from ledger.campaign import Character
from projections.view import View

if TYPE_CHECKING:
    from ledger.homebrew.files.notices import Due


def notices(view: View, character: Character) -> list["Due"]:
    """But for those that hang on a stat which the viewer may not see."""
    return view.worked_out(lambda it: view.rules.notices(it, it.character(character.id)))
