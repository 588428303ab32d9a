"""A new campaign's file in a served folder. None ever takes the place of another."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from commands.service.actor import Actor
from commands.service.backups import verified
from commands.service.service import Service
from ledger.engine.house_rules import ALL, SELF_SERVE, TRUST
from ledger.engine.resolve import validated
from ledger.errors import BadInput
from ledger.events.entry import Stamp

# Gives a free path, for a campaign's name.
Place = Callable[[str], Path]
# How much players may do alone.
_HOUSE_RULES: dict[str, dict[str, str]] = {
    "ask": {},
    "routine": {SELF_SERVE.key: ALL},
    "trust": {SELF_SERVE.key: ALL, TRUST.key: "on"},
}


def named_gm(typed: str) -> Actor:
    if not typed.strip():
        raise BadInput("Your name is missing.", "Give the one that your players know.", "no-name")
    return Actor(validated(Stamp, {"by": typed}).by)


def start_campaign(place: Place, name: str, game: str, gm: Actor, freedom: str) -> Path:
    if freedom not in _HOUSE_RULES:
        raise BadInput("How much may players do alone?", "Choose one of the three.", "no-choice")
    path = place(name)
    with Service.founding(path, gm) as service:
        service.init(name, game)
        if settings := _HOUSE_RULES[freedom]:
            service.record("rules set", {"settings": settings})
    return path


def restore_campaign(place: Place, file: BinaryIO, gm: Actor) -> Path:
    with verified(file, gm) as sent:
        return Path(sent.backup(place(sent.ledger.campaign.settings.name)).path)
