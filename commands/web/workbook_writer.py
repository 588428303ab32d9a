"""Writes one workbook, as a process of its own. A long campaign's takes minutes of the processor,
which a thread would take from every other visit.

It reads its order from standard input, as a location may hold a password.
"""

import json
import os
import sys

from commands.service import Actor, Service
from ledger.errors import DowntimeError


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    location, name, gm, secrets, path = json.load(sys.stdin)
    try:
        with Service.open(location, Actor(name, gm)) as service:
            service.export(path, gm=secrets)
    except DowntimeError as error:
        sys.exit(error.message)


if __name__ == "__main__":
    main()
