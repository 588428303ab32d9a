"""The service's reads, copies and exports, for a GM and for a player."""

import json
import zipfile
from pathlib import Path

import pytest

from commands.service import Actor, Service
from commands.service.results import as_json
from ledger.errors import BadInput, Forbidden

GM, SAM = Actor("GM"), Actor("Sam", gm=False)
HOMEBREW = """
[actions.rest]
help = "Take it easy."
"""
SCRIPT = """
character add Mara --player Sam wounds=3
character add Oren --player Kim
rules set dice=stand-in
open --actions 2
project add Beacon --target 6
do heal Mara --facility 2 --result success
faction add Cabal --secret
project add Mutiny --target 4 --secret
thread add "A letter for Mara" --seen-by Sam
thread add "A bribe for Oren" --seen-by Kim
adjust Mara xp=2
void 12 --yes --why slip
"""
READS = {
    "status": lambda it, **how: it.status(**how),
    "sheet": lambda it, **how: it.sheets(**how),
    "sheet Mara": lambda it, **how: it.sheet("Mara", **how),
    "projects --open": lambda it, **how: it.projects(unfinished=True, **how),
    "factions": lambda it, **how: it.factions(**how),
    "threads": lambda it, **how: it.threads(**how),
    "timeline": lambda it, **how: it.timeline(**how),
    "why Mara wounds": lambda it, **how: it.why("Mara", "wounds", **how),
    "log --all": lambda it, **how: it.log(**how),
    "show 9": lambda it, **how: it.show(9, **how),
    "replay --from 7": lambda it, **how: it.replay(first=7, **how),
    "diff 3": lambda it, **how: it.diff(3, **how),
    "audit": lambda it, **how: it.audit(**how),
    "odds heal Mara --facility 2": lambda it, **how: it.odds(
        "heal", {"who": "Mara", "facility": 2}, **how
    ),
    "rules": lambda it, **how: it.rules(**how),
}


@pytest.fixture
def played(gm):
    gm("init Quay --game r10")
    gm("run -", stdin=SCRIPT)
    return gm


@pytest.fixture
def as_gm(played):
    with Service.open("quay.campaign", GM) as service:
        yield service


@pytest.fixture
def as_sam(played):
    with Service.open("quay.campaign", SAM) as service:
        yield service


def test_each_read_gives_what_the_command_prints(played, as_gm, as_sam):
    for line, read in READS.items():
        assert as_json(read(as_gm)) == played(f"{line} --json").json, line
        assert as_json(read(as_gm, public=True)) == played(f"{line} --public --json").json, line
        assert as_json(read(as_sam)) == played(f"{line} --as Sam --json").json, line


@pytest.mark.parametrize("how", [{}, {"as_player": "Kim"}, {"public": True}, {"at": 11}])
def test_a_player_gets_their_own_view_whatever_they_ask_for(as_sam, how):
    assert [it.text for it in as_sam.threads(**how)] == ["A letter for Mara"]
    for line, read in READS.items():
        said = json.dumps(as_json(read(as_sam, **how)))
        assert not [it for it in ("Cabal", "Mutiny", "bribe") if it in said], line


def test_a_gm_may_read_as_anyone_at_any_point(as_gm):
    def threads(**how):
        return [it.text for it in as_gm.threads(**how)]

    assert threads() == ["A letter for Mara", "A bribe for Oren"]
    assert threads(as_player="kim") == ["A bribe for Oren"]
    assert threads(as_player="Kim", at=10) == threads(public=True) == []


@pytest.mark.parametrize("typed", ["Mutiny", "Mutinny", "Mu"])
def test_no_error_tells_a_player_of_a_secret(as_sam, typed):
    for read in (as_sam.why, as_sam.log):
        with pytest.raises(BadInput) as caught:
            read(project=typed)
        assert caught.value.message == f'There is no project "{typed}".'
        assert caught.value.hint.startswith("Choose from Beacon.")
        assert "Mutiny" not in repr(caught.value.data).replace(typed, "")


def test_as_needs_one_known_player(played):
    assert 'There is no player "Samm". Hint: Did you mean Sam?' in played.fails("log --as Samm", 2)
    assert "Kim" in played.fails("export out --as ''", 2)
    assert "not both" in played.fails("status --as Sam --public", 2)


def test_only_a_gm_checks_or_copies_the_whole_campaign(as_gm, as_sam):
    as_gm.export("all.jsonl")
    before = set(Path().iterdir())
    for attempt in (
        as_sam.verify,
        as_sam.rebuild,
        as_sam.backup,
        lambda: as_sam.export("mine.JSONL"),
        lambda: Service.restore("all.jsonl", "copy.campaign", actor=SAM),
        lambda: Service.salvage("quay.campaign", actor=SAM),
    ):
        with pytest.raises(Forbidden):
            attempt()
    assert set(Path().iterdir()) == before
    assert as_sam.seal() == as_gm.seal()


def test_every_copy_has_the_seal_of_the_campaign(as_gm):
    seal = as_gm.seal().seal
    copies = [
        as_gm.backup().path,
        Service.restore(as_gm.export(Path("all.jsonl")).path, "copy.campaign", actor=GM).campaign,
        Service.salvage("quay.campaign", actor=GM).path,
    ]
    for path in copies:
        with Service.open(path, GM) as copy:
            assert (copy.verify(seal).entries, copy.rebuild().entries) == (13, 13)


def text_of(path):
    if path.endswith(".xlsx"):
        with zipfile.ZipFile(path) as book:
            return b"".join(map(book.read, book.namelist())).decode()
    files = Path(path).iterdir() if Path(path).is_dir() else [Path(path)]
    return "".join(it.read_text(encoding="utf-8") for it in files)


@pytest.mark.parametrize("path", ["sam.xlsx", "sam.html", "sam"])
def test_an_export_holds_one_players_view(played, as_sam, path):
    assert "as Sam sees it" in played(f"export {path} --as sam").text
    as_sam.export(f"own-{path}", as_player="Kim")
    for text in (text_of(path), text_of(f"own-{path}")):
        assert "A letter for Mara" in text
        assert not [it for it in ("Cabal", "Mutiny", "bribe") if it in text]
        assert ("as Sam sees it" in text) == ("." in path)


def test_an_archive_is_nobodys_view(played):
    assert "cannot take --as" in played.fails("export all.jsonl --as Sam", 2)
    assert not Path("all.jsonl").exists()


def test_secret_homebrew_is_not_a_players_to_read(played, as_gm, as_sam):
    Path("plot.toml").write_text(HOMEBREW)
    played("rules add plot.toml --secret")
    assert as_gm.homebrew("plot").toml == HOMEBREW
    assert as_gm.rules().homebrew[0].actions == {"rest": "Take it easy."}
    assert as_sam.rules().homebrew == []
    for attempt in (lambda: as_sam.homebrew("plot"), lambda: as_sam.odds("rest", {"who": "Mara"})):
        with pytest.raises(BadInput):
            attempt()
