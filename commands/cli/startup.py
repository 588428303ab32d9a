"""What the program spares itself as it starts. A library that imports Downtime is not affected."""

import atexit
import gc
import os


def hurry() -> None:
    # Nearly all that a command allocates is modules that live until it exits. Searching them for
    # garbage, as they load and again on the way out, takes a fifth of a routine command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # We use no plug-in, and pydantic would look through every installed package for them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
