import pytest
from wcwidth import wcswidth

from commands.cli.terminal import safe, width_of


def test_the_short_cut_agrees_with_wcwidth():
    letters = (safe(chr(code)) for code in range(0xA0, 0x2700))
    assert [it for it in letters if width_of(it) != max(wcswidth(it), 0)] == []


@pytest.mark.parametrize(("text", "cells"), [("3 → 2", 5), ("Zoe\u0308", 3), ("凛 🎲", 5)])
def test_text_is_measured_in_cells(text, cells):
    assert width_of(text) == cells
