"""What `verify` and a seal catch, and that caches can always be thrown away."""

import pytest

from ledger.campaign import Campaign
from ledger.store.snapshots import INTERVAL, pack, unpack
from tests.ledger.store.homes import awards, on_sqlite

CACHED = 3 + INTERVAL


@pytest.fixture
def seal(gm, home):
    """Of eight entries, the last five of them awards."""
    gm.play(awards(5))
    return gm("seal").out.strip()


@pytest.fixture
def cached(gm, home):
    """With a snapshot and an index up to entry CACHED, and one entry after that."""
    gm("run - --key first", stdin=awards(INTERVAL))
    gm("adjust Mara xp=+1")
    assert home.snapshots() == [CACHED]
    return home


def unsound(gm, options=""):
    result = gm.attempt(f"verify --json {options}")
    assert result.status == 1, result.text
    return result.json["entry"], result.text


def cheat(fields):
    [event] = fields["outcome"]["events"]
    [amount] = [name for name, value in event.items() if value == 1]
    event[amount] = 9


def readings(gm):
    lines = ("sheet", "sheet --at 50", "why Mara xp", "log --who Mara --all", "status")
    return [gm.json(line) for line in lines]


def test_a_seal_holds_as_history_grows_and_is_corrected(gm, seal):
    gm("void 5 --yes")
    gm("note Later")
    said = gm(["verify", "--seal", f"Sam, 21:04: `{seal.upper()}`."]).text
    assert "The seal holds: entries 1 to 8" in said


@pytest.mark.parametrize("typed", ["", "seal-8-abc", "seal-0-" + "a" * 32])
def test_half_a_seal_is_bad_input(gm, typed):
    gm("init Trial --game r10")
    assert "not a seal" in gm.fails(["verify", "--seal", typed], 2)


def test_the_first_edited_entry_is_named(gm, home, seal):
    for number in (7, 5):
        home.put(number, home.row(number)[1].replace(b'"by":"GM"', b'"by":"Jo"'))
    for options in ("", f"--seal {seal}"):
        entry, said = unsound(gm, options)
        assert entry == 5
        assert "Entry 5 has been changed" in said
    assert "Entry 5" in gm.fails("seal", 1)


@pytest.mark.parametrize("state", [b"", b"\xff\x00", b"[]"])
@pytest.mark.parametrize("number", [5, 8])
def test_an_entry_turned_to_rubbish_is_named(gm, home, seal, number, state):
    home.put(number, state)
    assert unsound(gm)[0] == number
    assert f"Entry {number} cannot be read" in gm.fails("sheet", 3)


@on_sqlite
def test_a_value_of_another_type_from_a_database_browser_is_named(gm, home, seal):
    for state in (home.row(5)[1].decode().replace("GM", "Jo"), 7, None):
        home.put(5, state)
        assert unsound(gm)[0] == 5


def test_an_edit_with_a_mended_hash_breaks_the_chain(gm, home, seal):
    home.forge(5, cheat)
    entry, said = unsound(gm)
    assert entry == 5
    assert "between entries 5 and 6" in said


def test_entries_that_changed_places_are_named(gm, home, seal):
    fifth, sixth = home.row(5)[1], home.row(6)[1]
    home.put(5, sixth)
    home.put(6, fifth)
    assert "and 5" in unsound(gm)[1]


def test_only_a_seal_shows_a_cut_off_tail(gm, home, seal):
    home.sql("DELETE FROM stored_events WHERE originator_version > 6")
    gm("verify")
    entry, said = unsound(gm, f"--seal {seal}")
    assert entry == 7
    assert "cut off" in said
    gm.play("note One\nnote Two\nnote Three")
    assert "rewritten" in unsound(gm, f"--seal {seal}")[1]


def test_only_a_seal_shows_a_rewritten_chain(gm, home, seal):
    home.forge(5, cheat, rechain=True)
    assert gm.stat("Mara", "xp") == 13
    gm("verify")
    assert "rewritten" in unsound(gm, f"--seal {seal}")[1]


def test_a_correction_that_changes_more_than_it_says_is_named(gm, home, seal):
    def pad(fields):
        fields["correction"]["net"][0][-1] = 40

    gm("void 5 --yes")
    home.forge(9, pad)
    entry, said = unsound(gm)
    assert entry == 9
    assert "different states" in said


def test_a_correction_of_a_state_that_never_was_is_named(gm, home, seal):
    def misquote(fields):
        fields["correction"]["net"][0][-2] = 40

    gm("void 5 --yes")
    home.forge(9, misquote)
    entry, said = unsound(gm)
    assert entry == 9
    assert "a state that the campaign was not in" in said


def test_a_doctored_snapshot_is_found_and_rebuilt(gm, cached):
    [(state,)] = cached.sql("SELECT state FROM stored_snapshots")
    dumped = unpack(state[64:]).replace(b"Odo", b"Udo")
    Campaign.load(dumped)
    cached.put(CACHED, state[:64] + pack(dumped), "stored_snapshots")
    entry, said = unsound(gm)
    assert entry == CACHED
    assert "downtime rebuild" in said
    gm("rebuild")
    gm("verify")
    assert gm.sheet("Odo")["name"] == "Odo"


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state[:-20],
        lambda state: b"\xff" * 99,
        lambda state: state[:64] + pack(b"[]"),
    ],
    ids=["cut short", "overwritten", "another shape"],
)
def test_a_damaged_snapshot_fails_no_command(gm, cached, damage):
    before = readings(gm)
    [(state,)] = cached.sql("SELECT state FROM stored_snapshots")
    cached.put(CACHED, damage(state), "stored_snapshots")
    assert readings(gm) == before
    assert "downtime rebuild" in unsound(gm)[1]
    gm("amend 104 xp=+2 --yes")
    assert gm.stat("Mara", "xp") == INTERVAL + 2
    gm("rebuild")
    gm("verify")


def test_a_snapshot_of_another_version_is_passed_over(gm, cached):
    cached.sql("UPDATE stored_snapshots SET topic = 'snapshot.v0', state = ?", b"whatever")
    assert gm.stat("Mara", "xp") == INTERVAL + 1
    assert gm.json("verify")["snapshots"] == 0


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM entry_index WHERE entry = 50",
        "UPDATE entry_index SET entry = 3 WHERE entry = 50",
    ],
)
def test_a_wrong_index_is_found_and_rebuilt(gm, cached, damage):
    before = readings(gm)
    cached.sql(damage.replace("entry = 50", "entry = 50 AND tag NOT LIKE '~%'"))
    assert "The index differs" in unsound(gm)[1]
    gm("rebuild")
    gm("verify")
    assert readings(gm) == before


def test_caches_that_run_past_a_cut_off_tail_are_not_believed(gm, cached):
    cached.sql("DELETE FROM stored_events WHERE originator_version > 60")
    assert gm.stat("Mara", "xp") == 57
    unsound(gm)
    gm.play("adjust Odo xp=+1\n" * 50)
    assert (gm.stat("Mara", "xp"), gm.stat("Odo", "xp")) == (57, 50)
    assert len(gm.json("why Odo xp")["rows"]) == 50


@pytest.mark.parametrize("how", ["DELETE FROM", "DROP TABLE"])
def test_deleting_the_caches_loses_nothing(gm, cached, how):
    before = readings(gm)
    for table in ("stored_snapshots", "entry_index"):
        cached.sql(f"{how} {table}")
    assert readings(gm) == before
    gm("verify")
    gm("note Again --key first")
    assert gm.head() == CACHED + 1
    gm("note Hello")
    assert gm.json("verify")["snapshots"] == 1


def test_rebuild_changes_no_entry_and_no_reading(gm, cached):
    gm("amend 20 xp=+5 --yes")
    before = readings(gm), cached.history()
    cached.sql("DROP TABLE entry_index")
    assert gm.json("rebuild") == {"entries": CACHED + 2}
    assert (readings(gm), cached.history()) == before
    assert gm.json("verify")["snapshots"] > 0
