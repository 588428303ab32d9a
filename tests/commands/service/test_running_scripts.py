"""A script through the service alone, with a front end that knows nothing but notes."""

import pytest

from commands.service import Actor, Service
from commands.service.scripts import Script, ScriptLine
from commands.service.write_options import WriteOptions
from ledger.errors import BadInput, Forbidden

GM = Actor("Kim")


@pytest.fixture
def service(tmp_path):
    with Service.founding(tmp_path / "quay.campaign", GM) as new:
        new.init("Quay", "r10")
    with Service.open(tmp_path / "quay.campaign", GM) as opened:
        yield opened


def run(service, *texts, **options):
    def perform(line, defaults):
        service.record("note", {"text": line.words[1]}, defaults.stamp("Kim"))

    lines = [ScriptLine(number, text.split(), text) for number, text in enumerate(texts, 1)]
    return service.run_script(Script("week", lines), perform, WriteOptions(**options), pytest.fail)


def test_the_key_goes_on_the_first_entry_and_stops_a_second_run(service):
    assert list(run(service, "note a", "", "note b", key="w1").entries) == [2, 3]
    assert [service.ledger.history.entry(it).key for it in (2, 3)] == ["w1", None]
    assert run(service, "note c", key="w1").repeat.entry == 2
    assert service.ledger.history.head == 3


@pytest.mark.parametrize("line", ["export out", "--json backup", "-- export out", "init Again"])
def test_a_refused_line_takes_back_the_others(service, line):
    with pytest.raises(BadInput) as raised:
        run(service, "note a", line)
    assert (raised.value.code, raised.value.data["line"]) == ("not-a-line", 2)
    assert service.ledger.history.head == 1


def test_a_rehearsal_keeps_nothing(service):
    done = run(service, "note a", dry_run=True)
    assert (done.rehearsed, list(done.entries), service.ledger.history.head) == (True, [2], 1)


def test_a_rehearsed_founding_leaves_no_file(tmp_path):
    with Service.founding(tmp_path / "quay.campaign", GM, dry_run=True) as new:
        new.init("Quay", "r10")
    assert list(tmp_path.iterdir()) == []


def test_a_player_runs_no_script(service):
    with pytest.raises(Forbidden):
        run(Service(service.ledger, Actor("Sam", gm=False)), "note a")
