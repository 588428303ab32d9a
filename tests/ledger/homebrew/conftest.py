from pathlib import Path

import pytest


@pytest.fixture
def brew(gm):
    """Starts a blank campaign. `brew(text)` writes house.toml, and gives the line that adds it."""
    gm.play("init Ours --game blank\ncharacter add Ada\ncharacter add Bo")

    def write(text, name="house.toml"):
        Path(name).write_text(text, "utf-8")
        return f"rules add {name}"

    return write
