"""What the program spares itself as it starts. A library that imports Downtime is not affected."""

import atexit
import gc
import importlib
import os
import sys
from importlib.util import find_spec, module_from_spec
from typing import Any


def hurry() -> None:
    # Nearly all that a command allocates is modules that live until it exits. Searching them for
    # garbage, as they load and again on the way out, takes a fifth of a routine command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # We use no plug-in, and pydantic would look through every installed package for them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    _put_off_metadata()


def _put_off_metadata() -> None:
    """Even with plug-ins off, pydantic imports `entry_points`, and with it `email` and `zipfile`.
    This loads `importlib.metadata` at its first use; `LazyLoader` would do so at that import."""
    name = "importlib.metadata"
    if name in sys.modules or not (spec := find_spec(name)) or not (loader := spec.loader):
        return
    module = module_from_spec(spec)

    def loaded(attribute: str) -> Any:
        if vars(module).pop("__getattr__", None):
            loader.exec_module(module)
        return getattr(module, attribute)

    vars(module).update(__getattr__=loaded, entry_points=lambda **it: loaded("entry_points")(**it))
    sys.modules[name] = vars(importlib)["metadata"] = module
