"""What is acknowledged is on the disk, and a copy is no more readable than its source."""

import os
import stat
from pathlib import Path

import pytest

from ledger.ledger import Ledger
from ledger.store.files import written_whole
from tests.ledger.store.homes import OPENING

CAMPAIGN = Path("long-haul.campaign")
COPIES = {
    "backup out.db": "out.db",
    "backup new/er/": "new/er/*",
    "salvage out.db": "out.db",
    "export new/out.jsonl": "new/out.jsonl",
    "export out.html": "out.html",
    "export out.xlsx": "out.xlsx",
    "export out": "out/*.csv",
}


@pytest.fixture(autouse=True)
def campaign(gm):
    usual = os.umask(0o022)
    gm.play(OPENING)
    yield
    os.umask(usual)


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


@pytest.mark.parametrize("line", COPIES)
@pytest.mark.parametrize("source", [0o600, 0o644], ids=oct)
def test_a_copy_is_as_private_as_the_campaign(gm, line, source):
    CAMPAIGN.chmod(source)
    gm(line)
    assert {mode(it) for it in Path().glob(COPIES[line])} == {source}


def test_a_restored_campaign_is_as_private_as_its_archive(gm):
    gm("export out.jsonl")
    os.chmod("out.jsonl", 0o600)
    gm("restore out.jsonl -c out.db")
    assert mode("out.db") == 0o600


def test_a_scratch_file_is_from_the_start_as_private_as_what_it_replaces():
    Path("out").touch(0o640)
    with written_whole(Path("out"), CAMPAIGN) as scratch:
        assert mode(scratch) == 0o640
    assert mode("out") == 0o640


def test_what_one_group_may_read_is_not_opened_to_another(gm, monkeypatch):
    CAMPAIGN.chmod(0o640)
    monkeypatch.setattr(
        "ledger.store.files._group_of_new_files", lambda _: CAMPAIGN.stat().st_gid + 1
    )
    gm("backup out.db")
    assert mode("out.db") == 0o600


@pytest.mark.parametrize("line", COPIES)
def test_a_copy_is_synced_before_it_is_named_and_its_folders_after(gm, monkeypatch, line):
    synced = {}

    def note(handle):
        synced[os.fstat(handle).st_ino] = set(Path().rglob("*"))

    monkeypatch.setattr(os, "fsync", note)
    gm(line)
    made = list(Path().glob(COPIES[line]))
    assert made
    for path in made:
        if path.suffix not in (".db", ".campaign"):
            assert path not in synced[path.stat().st_ino]
        assert path.stat().st_ino in synced
        for name in (path, *path.parents[:-1]):
            assert name in synced[name.parent.stat().st_ino]


def test_a_commit_syncs_the_folder_too():
    extra = 3
    with Ledger.open(CAMPAIGN) as ledger, ledger.writing():
        assert ledger.store.sql("PRAGMA synchronous") == [(extra,)]
