"""Reading a file of commands, as people type and save them."""

import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from commands.cli.write.scripts import read_script, split_line
from ledger import limits
from ledger.errors import BadInput
from ledger.store.files import decode, written_whole

SCRIPT = """\
# Week one
character add "Zoë Voss" credits=1,200 --player Ana

note "It's a café # and no comment"  # a comment
"""


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("set Mara xp=2", ["set", "Mara", "xp=2"]),
        ("$ downtime status", ["status"]),
        ("  note\t'a b'   \"c d\" # e", ["note", "a b", "c d"]),
        ('note "#1" a#b', ["note", "#1", "a#b"]),
        (r'note "say \"no\"" a\ b "C:\maps" ""', ["note", 'say "no"', "a b", r"C:\maps", ""]),
        ("amend 4 why='too late'", ["amend", "4", "why=too late"]),
        ("add O'Neil --player D'Arcy", ["add", "O'Neil", "--player", "D'Arcy"]),
        ('give "Mara Voss" “Plasma cutter”', ["give", "Mara Voss", "Plasma cutter"]),
        ("note ‘Mara’s turn’ why=„zu spät“", ["note", "Mara’s turn", "why=zu spät"]),
        ('note "she said “no” twice"', ["note", "she said “no” twice"]),
        ("note x —why y –secret '—as is'", ["note", "x", "--why", "y", "--secret", "—as is"]),
        ("\ufeffnote\xa0x", ["note", "x"]),
    ],
)
def test_a_line_is_split_into_words(line, words):
    assert split_line(line) == words


WINDOWS_PATHS = [
    *(r"C:\Users\Sam\crew.xlsx", r"c:\#1\(old)\$x\-y", r"C:\Users\O'Neil\Zoë", r"out\2026\a.csv"),
    *(r"..\x", r".\[a]", r"~\crew.xlsx", r"\Users\Sam", r"out\(old)\x", r"out\.hidden"),
    *(r"\\nas\share", r"\\nas\c$\#1\x", r"\\?\C:\x", r"\\wsl$\Debian", "D:\\", "D:\\old\\"),
]


@pytest.mark.parametrize("path", WINDOWS_PATHS)
@pytest.mark.parametrize("quote", ["", '"'])
def test_a_windows_path_keeps_its_backslashes(path, quote):
    typed = quote + path + quote
    assert split_line(f"backup {typed}") == ["backup", path]
    assert split_line(f'backup {typed} -c "a b" # c') == ["backup", path, "-c", "a b"]
    assert split_line(f"log --campaign={typed}\r\n") == ["log", f"--campaign={path}"]


@pytest.mark.parametrize(
    "line",
    [
        *(r"note a\ b\ -c", r"note \"hi\" it\'s", r"note \#1 5\$ wow\! a\\b", r"note \\o/"),
        r'note "5\" "wide',
        *(r"run crew\ \(1\).txt", r"run ./My\ Games/a.txt", r"export C:\\Users\\Sam\ Lee\\x"),
        *(r"export \\\\nas\\share", r'export "\\\\nas\\share\\"', r'note "C:\maps is \"it\""'),
        *(r'note "a 5\" gun" --why "a 6\" one"', r'note "5\" "', r"note 'a\b\\'", r"note a\\"),
    ],
)
def test_a_shells_escapes_mean_what_they_do_there(line):
    assert split_line(line) == shlex.split(line)


@pytest.mark.parametrize("line", ['note "open', "note 'open", "note x \\"])
def test_an_open_quote_is_reported_with_its_line(line):
    with pytest.raises(BadInput, match=r"week\.txt, line 2: a quote is never closed"):
        read_script(f"status\n{line}\nstatus", "week.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_script_runs_however_it_was_saved(gm, encoding, newline):
    Path("week.txt").write_bytes(SCRIPT.replace("\n", newline).encode(encoding))
    gm("init Test --game r10")
    gm("run week.txt")
    assert gm.stat("Zoë Voss", "credits") == 1200
    assert gm.json("log")[-1]["summary"] == "It's a café # and no comment"


@pytest.mark.parametrize("text", ["name,player\n−,Zoë,6\n", "½,→,9\n×2,€5,0\n", "█░,№,1\n"])
def test_short_utf8_is_never_taken_for_a_windows_encoding(text):
    assert decode(text.encode(), "crew.csv") == text


def test_too_many_lines_are_refused():
    with pytest.raises(BadInput, match="the limit is 200,000"):
        read_script("note x\n" * (limits.FILE_ROWS + 1), "week.txt")


def test_a_name_too_long_to_write_is_bad_input(tmp_path):
    with pytest.raises(BadInput, match="Cannot write"), written_whole(tmp_path / ("x" * 300)) as it:
        it.write_text("x")
    assert list(tmp_path.iterdir()) == []


@given(st.lists(st.text()))
def test_words_quoted_for_a_shell_come_back(words):
    assert split_line(shlex.join(["note", *words])) == ["note", *words]


PIECES = st.sampled_from(
    [
        *("note ", "set Mara ", "character add ", "do heal Mara ", "undo", "void 2 ", "--yes "),
        *("xp=", "3", "--why ", "--json ", "-", " ", "\n", "\r", "#", "\\", "\0", "é"),
        *"\"'“”‘’—=",
    ]
)


@hypothesis_settings(max_examples=150)
@given(st.lists(PIECES, max_size=12).map("".join).map(str.encode) | st.binary(max_size=40))
def test_any_file_gives_a_result_or_a_clear_error(gm, data):
    if not Path("test.campaign").exists():
        gm.play("init Test --game r10\ncharacter add Mara")
    Path("week.txt").write_bytes(data)
    result = gm.attempt("run week.txt --dry-run")
    assert result.status in (0, 1, 2)
    assert "week.txt" in result.err if result.status else "Nothing was" in result.text
