"""Searching by whole words, as the exported page's script does."""

import re
from collections.abc import Iterable

from ledger.store.word_index import Term
from ledger.text.names import fold

# A letter or digit, but not of Thai, Chinese, Japanese or Korean, where words run together.
_SPACED = r"[^\W_\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"


def has_words(typed: str, texts: Iterable[str | None]) -> bool:
    """`Al` is in "Al's rope" and not in "heals"."""
    said = " ".join(map(fold, filter(None, texts)))
    return all(word in said and re.search(_whole(word), said) for word in fold(typed).split())


def terms_of(typed: str, whole: bool) -> list[Term]:
    """What any text must hold that holds this one, or with `whole` these words. It is cut at
    punctuation too, as `Al's` may be a name and then a sentence's own letters."""
    pieces = dict.fromkeys(re.findall(r"\w+|\S", fold(typed)))
    return [Term(it, re.compile(_whole(it)).search) if whole else Term(it) for it in pieces]


def _whole(word: str) -> str:
    start = f"(?<!{_SPACED})" if re.match(_SPACED, word[0]) else ""
    end = f"(?!{_SPACED})" if re.match(_SPACED, word[-1]) else ""
    return start + re.escape(word) + end
