"""`Service` binds its use cases without importing them."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from commands.service import service
from ledger import Ledger

ROUTINE = """
import sys
from commands.service import Actor, Service
with Service.open(sys.argv[1], Actor("Jo")) as jo:
    jo.record("note", {"text": "Hello"})
    jo.status()
print(*sys.modules)
"""


def test_every_bound_name_is_a_function():
    bound = re.findall(
        r"(?:_bound|staticmethod)\((\w+)\.(\w+)\)", Path(service.__file__).read_text()
    )
    assert ("approvals", "approve") in bound
    for module, name in bound:
        assert callable(getattr(import_module(f"commands.service.{module}"), name))


def test_routine_use_loads_no_imports_exports_or_server(tmp_path):
    Ledger.create(tmp_path / "a.campaign", "Quay", "r10").close()
    command = [sys.executable, "-c", ROUTINE, str(tmp_path / "a.campaign")]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert "commands.service.writes" in loaded
    assert not loaded & {"ledger.imports", "ledger.integrity", "projections.export", "fastapi"}
