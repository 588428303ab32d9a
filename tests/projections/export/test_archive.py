import json
import os
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

STORY = """
character add Inés wounds=5 --player Kit
open --weeks 2
do heal Inés --facility 2 --medicine 2 --result success --why 'a "quiet" night\u2028in 東京'
thread add "The clerk is a spy" --secret
amend 4 result=failure --yes
adjust Inés xp=+3 --before 4 --yes
undo
"""


@pytest.fixture
def lines(gm):
    gm('init "Long Haul" --game r10')
    for line in STORY.strip().split("\n"):
        gm(line)
    gm("export all.jsonl")
    return Path("all.jsonl").read_bytes().splitlines(keepends=True)


def stored(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("SELECT topic, state FROM stored_events ORDER BY 2").fetchall()


def test_a_restored_campaign_is_the_same(gm, lines):
    restored = gm.json("restore all.jsonl -c copy.db")
    assert restored == {"campaign": "copy.db", "entries": 8, "seal": gm.json("seal")["seal"]}
    assert stored("copy.db") == stored("long-haul.campaign")
    for reading in ("sheet", "log --all", "seal", "threads --public"):
        assert gm.json(f"{reading} -c copy.db") == gm.json(reading)
    assert gm.json("redo -c copy.db")["entry"] == 9


def test_the_format_can_be_checked_without_downtime(gm, lines):
    previous = ""
    for number, line in enumerate(lines, 1):
        record = json.loads(line)
        state = line.partition(b'"state":')[2].rstrip()[:-1]
        digest = sha256(record["topic"].encode() + b"\n" + state.partition(b",")[2]).hexdigest()
        assert (record["entry"], record["state"]["hash"]) == (number, digest)
        assert record["state"].get("previous", "") == previous
        previous = digest
    assert json.loads(lines[0])["seal"] == f"seal-8-{previous[:32]}"


def test_it_is_named_as_init_would_and_never_overwrites(gm, lines, monkeypatch):
    assert "long-haul.campaign already exists" in gm.fails("restore all.jsonl", 2)
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    gm("restore ../all.jsonl")
    assert os.listdir() == ["long-haul.campaign"]


@pytest.mark.parametrize("option", ["--at 3", "--as-recorded", "--public"])
def test_an_archive_is_always_whole(gm, lines, option):
    assert f"cannot take {option.split()[0]}" in gm.fails(f"export part.JSONL {option}", 2)
    assert not Path("part.JSONL").exists()


def test_a_tampered_campaign_is_not_archived(gm, lines):
    with closing(sqlite3.connect("long-haul.campaign")) as file, file:
        file.execute("UPDATE stored_events SET topic = 'late.v1' WHERE originator_version = 3")
    assert "Entry 3 has been changed" in gm.fails("export all.jsonl", 1)
    assert Path("all.jsonl").read_bytes() == b"".join(lines)


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: b"\n" + data.replace(b"\n", b" \n\t\n"),
        lambda data: data.rstrip(),
    ],
)
def test_an_editor_does_no_harm(gm, lines, saved):
    Path("saved.jsonl").write_bytes(saved(b"".join(lines)))
    assert gm.json("restore saved.jsonl -c copy.db")["seal"] == gm.json("seal")["seal"]


def test_the_limit_on_imports_does_not_apply(gm, lines):
    Path("big.jsonl").write_bytes((b" " * 2**23).join(lines))
    assert gm.json("restore big.jsonl -c copy.db")["entries"] == 8


def rehashed(line, old, new):
    """The line with an edit, and a hash to match."""
    head, _, state = line.replace(old, new).partition(b'"state":')
    body, topic = state.rstrip()[:-1].partition(b",")[2], json.loads(head + b'"":0}')["topic"]
    digest = sha256(topic.encode() + b"\n" + body).hexdigest()
    return head + b'"state":{"hash":"' + digest.encode() + b'",' + body + b"}\n"


DAMAGE = {
    "is cut off after line 7: it holds 7 of its 8 entries": lambda it: it[:-1],
    "line 8: it is cut short": lambda it: [*it[:-1], it[-1][:150]],
    "line 3: it holds entry 4, where entry 3 belongs": lambda it: it[:2] + it[3:],
    "line 4: it holds entry 3, where entry 4 belongs": lambda it: it[:3] + it[2:],
    "line 9: the archive should end with entry 8": lambda it: it + it,
    "line 1: this is not how an archive starts": lambda it: it[1:],
    "line 4: entry 2 is not as it was written": lambda it: [
        *(it[0], b"\n\n", it[1].replace(b"Kit", b"Kat"), *it[2:])
    ],
    "line 3: The chain breaks between entries 2 and 3": lambda it: [
        *(it[0], b"\n", rehashed(it[1], b"Kit", b"Kat"), *it[2:])
    ],
    "line 8: The seal does not match": lambda it: [*it[:-1], rehashed(it[-1], b"GM", b"Jo")],
    "line 2: it is no longer UTF-8": lambda it: [line.replace(b"\xc3\xa9", b"\xe9") for line in it],
    "in UTF-8": lambda it: [b"".join(it).decode().encode("utf-16")],
    "format 2, which is newer": lambda it: [it[0].replace(b'"format":1', b'"format":2'), *it[1:]],
    'line 8: this version does not know "undo.v2"': lambda it: [
        *(*it[:-1], rehashed(it[-1], b"undo.v1", b"undo.v2"))
    ],
    "is empty": lambda it: [],
}


@pytest.mark.parametrize("message", DAMAGE)
def test_damage_is_refused_with_its_line(gm, lines, message):
    Path("all.jsonl").write_bytes(b"".join(DAMAGE[message](lines)))
    assert message in gm.fails("restore all.jsonl -c copy.db", 2)
    assert sorted(os.listdir()) == ["all.jsonl", "long-haul.campaign"]


@pytest.mark.parametrize(
    ("path", "message"),
    [("nowhere.jsonl", "Cannot read"), (".", "Cannot read"), ("long-haul.campaign", "with -c")],
)
def test_other_files_are_refused(gm, lines, path, message):
    assert message in gm.fails(f"restore {path} -c copy.db", 2)


def test_any_edit_gives_the_same_campaign_or_a_clear_error(gm, lines):
    whole = b"".join(lines)
    pieces = st.binary(max_size=6) | st.sampled_from([b"\n", b"\r\n", b" ", b"9" * 5000, *lines])
    joints = st.sampled_from([whole.index(line) for line in lines])
    places = st.integers(0, 120) | st.integers(0, len(whole)) | joints
    edits = st.tuples(places, st.sampled_from([0, 1, 7, 400, len(whole)]), pieces)

    @settings(max_examples=150)
    @given(st.lists(edits, min_size=1, max_size=3))
    def check(edits):
        data = whole
        for at, length, piece in edits:
            data = data[:at] + piece + data[at + length :]
        Path("edited.jsonl").write_bytes(data)
        result = gm.attempt("restore edited.jsonl -c copy.db")
        if result.status == 0:
            assert stored("copy.db") == stored("long-haul.campaign")
            Path("copy.db").unlink()
        else:
            assert result.status == 2
            assert "edited.jsonl" in result.err
            assert "Hint:" in result.err
        assert sorted(os.listdir()) == ["all.jsonl", "edited.jsonl", "long-haul.campaign"]

    check()
