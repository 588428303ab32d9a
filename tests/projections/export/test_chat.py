import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.messages.parts import command
from projections.export.chat import escaped, line_start, split

GAP = "\u200b"


def read(markdown):
    return re.sub(r"\\(.)", r"\1", markdown).replace(GAP, "")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Mara's 3.5 days (half-paid), R&R!", "Mara's 3.5 days (half-paid), R&R!"),
        ("**a** _b_ ||c|| `d` ~~e~~", r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\` \~\~e\~\~"),
        ("@everyone <@123>", f"@{GAP}everyone \\<@{GAP}123\\>"),
        ("[map](https://example.org)", f"\\[map\\](https:{GAP}//example.{GAP}org)"),
        ("&#64;here", "\\&\\#64;here"),
        ("one\n# two\x1b\u202e", "one \\# two"),
    ],
)
def test_text_is_made_inert(text, shown):
    assert escaped(text) == shown


@pytest.mark.parametrize("text", ["- a", "1. a", "/kick Sam", "+ a"])
def test_text_cannot_open_a_list_or_a_command(text):
    assert line_start(text) == GAP + text


def test_messages_end_between_paragraphs_and_never_after_a_heading():
    first, items = "a" * 1980, "**Clocks**\n" + "\n".join(["- " + "b" * 900] * 3)
    assert [len(it) for it in split(f"{first}\n\n{items}")] == [1980, 1816, 902]


def test_a_long_paragraph_is_cut_after_a_sentence():
    messages = split("## Title\n\n" + " ".join(["It rains on the quay."] * 300))
    assert len(messages) == 4
    assert all(it.endswith("quay.") for it in messages)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from([*"*\\a😀 @", "- ", "é."]), st.integers(1, 2500))))
def test_nothing_is_lost_and_every_message_fits(runs):
    text = "".join(piece * count for piece, count in runs[:6])
    messages = split(escaped(text))
    assert all(0 < len(it.encode("utf-16-le")) <= 4000 for it in messages)
    assert "".join(map(read, messages)).replace(" ", "") == text.replace(" ", "")
    assert not any(re.search(r"[*\\]", re.sub(r"\\.", "", it)) for it in messages)


def test_a_messages_parts_are_worded_before_they_are_escaped():
    assert escaped(f"End it with {command('close')}.") == "End it with “Close the period”."
