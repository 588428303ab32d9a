"""Right-to-left names in left-to-right sentences."""

import re

from markupsafe import Markup, escape

from ledger.messages.media import PLAIN

_LETTER = "\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
# From one such letter to the last that only spaces, digits and joiners part from it. The page's
# script is given the same pattern.
RIGHT_TO_LEFT = f"([{_LETTER}](?:[{_LETTER}0-9 '’.\u200c\u200d-]*[{_LETTER}])?)"
_RUN = re.compile(RIGHT_TO_LEFT)


def isolated(text: str) -> Markup:
    """Left alone, such a name draws the number after it to its other side."""
    # As plain text: `re` may join the pieces with Markup's own method, which escapes the tags.
    words = PLAIN.render(text) if type(text) is str else text
    return Markup(_RUN.sub(r"<bdi>\1</bdi>", str(escape(words))))
