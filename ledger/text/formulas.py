"""Keeping text in a CSV file from being run as a formula, and reading it back.

A spreadsheet that expects `;` or tabs between cells does not see our commas or quotes, so for it
a cell also starts after each of those, and after each line break.
"""

import re

_START = r"(?:^|(?<=[;\t\r\n]))"
# Apostrophes of the text's own get one more, or a reader would take the first for ours.
_FORMULA = r"""(?=['"]*[-+=@]|['" ]*=)"""
_BLANK = r"(?='*[\t\r])"
_RISKY = re.compile(f"{_START}{_FORMULA}|^{_BLANK}")
_GUARD = re.compile(f"{_START}'{_FORMULA}|^'{_BLANK}")
# Nearly all text has none of these.
_MAY_BE_RISKY = re.compile(r"""^['" =+@-]|[;\t\r\n]""")


def guarded(text: str) -> str:
    return _RISKY.sub("'", text) if _MAY_BE_RISKY.search(text) else text


def unguarded(text: str) -> str:
    return _GUARD.sub("", text) if "'" in text else text
