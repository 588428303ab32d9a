import tomllib

import pytest

from ledger.games import shipped_text
from ledger.homebrew.files.loaded import Loaded
from ledger.homebrew.files.pieces import cut

SCATTERED = '''[actions.rest]
help = """Rest. "Quoted", \\""" and
[actions.ghost]
help = 'x'""""
# Don't """
[stats.grit]
  [[actions.rest.effects]]
say = \'\'\'it's
[stats.ghost]\'\'\'
[actions.Long_Walk]
help = "Walk # far \\" '''
SCATTERED += "'''\""


@pytest.mark.parametrize("text", [shipped_text("blades"), shipped_text("5e"), SCATTERED])
def test_the_pieces_hold_what_the_whole_does(text):
    rest, pieces = cut(text)
    whole = tomllib.loads(rest)
    assert "actions" not in whole
    for header, piece in pieces.items():
        section, key = header.split(".")
        whole.setdefault(section, {})[key] = tomllib.loads(piece)[section][key]
    assert whole == tomllib.loads(text)


@pytest.mark.parametrize(
    "other",
    [
        '[actions."b"]\nhelp = "B"',
        '[ actions . b ]\nhelp = "B"',
        '[actions]\nb = { help = "B" }',
        '[actions.b]\nhelp = "B"',
    ],
)
def test_an_action_is_found_however_its_header_is_spelt(other):
    file = Loaded(f'[actions.a]\nhelp = "A"\n{other}')
    assert {key: it.help for key, it in file.actions.items()} == {"a": "A", "b": "B"}


def test_an_action_may_be_a_dotted_key_at_the_top():
    file = Loaded('actions.b.help = "B"\n[actions.a]\nhelp = "A"\nreplaces = true')
    assert [(it, file.replaces(it)) for it in file.actions] == [("b", False), ("a", True)]
