from pathlib import Path

import pytest

FRAME = "[game]\nactions = 9\n"


@pytest.fixture
def add(gm):
    """`add(text)` writes house.toml, and gives the line that adds it."""

    def write(text, name="house.toml"):
        Path(name).write_text(text, "utf-8")
        return f"rules add {name}"

    return write


@pytest.fixture
def game(gm, add):
    """Starts a game of this file, with Ada, Bo and an open period. The next entry is 6."""

    def start(text, ada="", bo=""):
        gm("init Ours --game blank")
        gm(add(text if "[game]" in text else FRAME + text))
        gm.play(f"character add Ada {ada}\ncharacter add Bo {bo}\nopen")

    return start


@pytest.fixture
def odds(gm):
    return lambda line: {it["band"]: it["fraction"] for it in gm.json(f"odds {line}")["bands"]}
