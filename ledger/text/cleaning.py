"""What a name or a text may hold."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator

from ledger import limits
from ledger.messages.parts import CLOSE, OPEN

_NOT_TEXT = f"[\0{OPEN}{CLOSE}\ud800-\udfff]"


def clean_text(text: str, limit: int = limits.TEXT_LENGTH) -> str:
    if len(text) > limit:
        raise ValueError(f"it has {len(text):,} characters, and the limit is {limit:,}")
    if not text.isprintable() and re.search(_NOT_TEXT, text):
        raise ValueError("it holds bytes that are not text")
    if all(it.isspace() or unicodedata.category(it) == "Cf" for it in text):
        raise ValueError("it is empty")
    return text.strip()


def clean_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(clean_text(name, limits.NAME_LENGTH).split()))


Name = Annotated[str, AfterValidator(clean_name)]
Text = Annotated[str, AfterValidator(clean_text)]
