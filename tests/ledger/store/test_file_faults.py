"""A full disk, missing permissions and damaged files."""

import os
import random
import re
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from ledger.store.snapshots import INTERVAL
from tests.driver import PROGRAM
from tests.ledger.store.homes import OPENING, FileHome, awards

CAMPAIGN = Path("long-haul.campaign")
LONG_NOTES = f"note {'x' * 9000}\n" * 5
NOBODY = 65534


@pytest.fixture(autouse=True)
def campaign(gm):
    gm.play(OPENING)


@contextmanager
def disk_of(pages):
    """SQLite then fails exactly as it does when the disk is full."""
    connect = sqlite3.connect

    def cramped(*args, **kwargs):
        connection = connect(*args, **kwargs)
        connection.execute(f"PRAGMA max_page_count = {pages}")
        return connection

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", cramped)
        yield


def pages():
    return CAMPAIGN.stat().st_size // 4096


def test_a_full_disk_loses_nothing(gm):
    with disk_of(pages() + 4):
        assert "the disk is full" in gm.fails("run -", 3, stdin=LONG_NOTES)
        assert gm.json("verify")["entries"] == 3
    gm.play(LONG_NOTES)
    assert gm.json("verify")["entries"] == 8


def test_a_disk_that_fills_up_at_any_point_of_a_long_script(gm, monkeypatch):
    """The script is long enough to save the caches on its way, and again at its end."""
    monkeypatch.setattr("ledger.ledger.INTERVAL", 2)
    monkeypatch.setattr("ledger.ledger.spacing", lambda head: 0)
    script = "".join(f"character add {os.urandom(90).hex()}\n" for _ in range(25))
    start, room, outcomes = CAMPAIGN.read_bytes(), pages(), set()
    for spare in range(16):
        CAMPAIGN.write_bytes(start)
        with disk_of(room + spare):
            result = gm.attempt("run -", stdin=script)
        assert result.status == 0 or "the disk is full" in result.text
        outcomes.add((result.status, gm.json("verify")["entries"]))
    assert outcomes == {(3, 3), (0, 28)}


def test_a_full_disk_leaves_no_half_of_a_backup(gm):
    gm.play(LONG_NOTES)
    with disk_of(pages() - 4):
        assert "the disk is full" in gm.fails("backup copy.db", 3)
    assert os.listdir() == [CAMPAIGN.name]


def test_a_write_that_the_system_cuts_short_loses_nothing(gm):
    resource = pytest.importorskip("resource")
    limit = CAMPAIGN.stat().st_size + 1000
    done = subprocess.run(
        [*PROGRAM, "run", "-"],
        input=LONG_NOTES,
        text=True,
        capture_output=True,
        # The limit would cut short a new .pyc file as well.
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert (done.returncode, done.stdout) == (3, "")
    assert "free space" in done.stderr
    assert gm.json("verify")["entries"] == 3


@pytest.fixture
def as_user(gm, campaign, monkeypatch):
    """Permissions do not bind root, so root's turn is taken by `nobody`."""
    folder = Path(tempfile.mkdtemp(prefix="downtime-"))
    shutil.copy(CAMPAIGN, folder)
    # `nobody` may be unable to read Python's own files, so all that is needed is imported now.
    for line in ("note Hello", "status", "verify", "backup", "rebuild", "init Other --game r10"):
        gm(line)
    gm.fails("status -c missing", 3)
    monkeypatch.chdir(folder)
    root = os.geteuid() == 0
    if root:
        for path in (folder, CAMPAIGN):
            os.chown(path, NOBODY, NOBODY)

    @contextmanager
    def restricted(path, mode):
        usual = os.stat(path).st_mode
        os.chmod(path, mode)
        if root:
            os.seteuid(NOBODY)
        try:
            yield
        finally:
            os.seteuid(os.getuid())
            os.chmod(path, usual)

    yield restricted
    shutil.rmtree(folder)


@pytest.mark.parametrize(
    ("path", "mode"), [(CAMPAIGN, 0o444), (".", 0o555)], ids=["file", "folder"]
)
def test_what_is_read_only_can_be_read_and_is_not_spoiled(gm, as_user, path, mode):
    with as_user(path, mode):
        assert gm.head() == 3
        gm("verify")
        gm("note Hello --dry-run")
        for line in ("note Hello", "rebuild"):
            assert "read-only" in gm.fails(line, 3)
    assert os.listdir() == [CAMPAIGN.name]
    with as_user(CAMPAIGN, 0o644):
        assert gm.json("note Hello")["entry"] == 4


def test_nothing_is_made_in_a_read_only_folder(gm, as_user):
    with as_user(".", 0o555):
        for line in ("init Other --game r10", "backup", "backup copy.db"):
            assert "Permission denied" in gm.fails(line, 2)
    assert os.listdir() == [CAMPAIGN.name]


def test_a_campaign_that_may_not_be_read_is_not_called_missing(gm, as_user):
    for path in (CAMPAIGN, Path.cwd()):
        with as_user(path, 0):
            result = gm.attempt(f"status -c {CAMPAIGN}")
        assert result.status == 3
        assert "permission" in result.text.lower()


@pytest.mark.parametrize("keep", [50, 100, 4096, 10_000, -4096, -1000, -1])
def test_a_file_that_was_cut_short_is_refused(gm, keep):
    gm.play(awards(30))
    CAMPAIGN.write_bytes(CAMPAIGN.read_bytes()[:keep])
    for line in ("sheet", "note Hello", "verify", "backup"):
        assert "damaged or cut short" in gm.fails(line, 3)


def test_any_page_overwritten_gives_the_right_sheet_or_an_error(gm):
    gm.play(awards(INTERVAL))
    gm.play("void 50 --yes\n" + awards(10))
    whole, right = CAMPAIGN.read_bytes(), gm.json("why Mara xp")
    for start in range(0, len(whole), 4096):
        CAMPAIGN.write_bytes(whole[:start] + b"\xa5" * 4096 + whole[start + 4096 :])
        result = gm.attempt("why Mara xp --json")
        assert result.status == 3 or result.json == right, start


def test_one_flipped_bit_gives_the_right_sheet_or_points_to_salvage(gm):
    gm.play(awards(6))
    whole, right, pick = CAMPAIGN.read_bytes(), gm.json("sheet"), random.Random(0)
    schema = range(whole.index(b"CREATE TABLE"), 4096)
    keys = [it.start() + at for it in re.finditer(b"campaign", whole) for at in range(-9, 12)]
    page_headers = [start + at for start in range(4096, len(whole), 4096) for at in range(12)]
    amounts = [it.end() - 1 for it in re.finditer(b'"by":1', whole)]
    places = [*amounts]
    for region in (range(108), schema, keys, page_headers, range(len(whole))):
        places += pick.sample(region, 30)
    for place in places:
        flipped = bytearray(whole)
        flipped[place % len(whole)] ^= 1 << pick.randrange(8)
        CAMPAIGN.write_bytes(flipped)
        result = gm.attempt("sheet --json")
        assert result.json == right or (result.status, "salvage" in result.err) == (3, True), place


def test_an_index_that_names_the_wrong_entries_is_bypassed(gm):
    gm("note First --key once")
    gm.play("adjust Mara xp=+1\nundo\n" + awards(INTERVAL))
    right = gm.json("why Mara xp")
    FileHome().sql(
        "UPDATE entry_index SET entry = 7 WHERE tag = '#correction' OR tag LIKE '#key/%'"
    )
    assert gm.json("why Mara xp") == right
    assert gm.json("note Again --key once")["entry"] == 4


def test_a_key_page_that_has_lost_its_last_entries_is_noticed(gm):
    gm.play(awards(6))
    [(page,)] = FileHome().sql(
        "SELECT rootpage FROM sqlite_master WHERE type = 'index' AND tbl_name = 'stored_events'"
    )
    damaged = bytearray(CAMPAIGN.read_bytes())
    # The low byte of the page's count of cells.
    damaged[(page - 1) * 4096 + 4] -= 2
    CAMPAIGN.write_bytes(damaged)
    assert "damaged" in gm.fails("sheet", 3)
