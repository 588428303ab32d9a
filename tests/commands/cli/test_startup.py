import subprocess
import sys
from importlib.metadata import version

import pytest

HURRIED = "import sys; from commands.cli import startup; startup.hurry(); import pydantic\n"


def printed(code):
    return subprocess.check_output([sys.executable, "-c", HURRIED + code], text=True).strip()


def test_a_model_is_built_without_reading_about_installed_packages():
    model = "class M(pydantic.BaseModel):\n    x: int\n"
    assert printed(model + "print(M(x='1').x, 'email.message' in sys.modules)") == "1 False"


@pytest.mark.parametrize(
    "code",
    [
        "from importlib.metadata import version; print(version('click'))",
        "import importlib.metadata; print(importlib.metadata.version('click'))",
        "from importlib.metadata import entry_points, version\n"
        "assert entry_points(group='console_scripts', name='downtime'); print(version('click'))",
    ],
)
def test_what_was_put_off_still_works(code):
    assert printed(code) == version("click")
