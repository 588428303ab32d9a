"""Inviting members, signing them in, and removing them."""

import time
from dataclasses import field
from typing import TYPE_CHECKING

from commands.service.actor import Actor
from commands.service.base import UseCases
from ledger.campaign.secrecy import players
from ledger.errors import BadInput, NotSignedIn
from ledger.events.entry import Stamp
from ledger.ledger import Ledger
from ledger.plain import mutable
from ledger.rules.resolve import validated
from ledger.text.names import fold, match, nearest

if TYPE_CHECKING:
    from ledger.store.sign_ins import Kind, SignIns

DAY = 24 * 60 * 60
# How long each kind of secret lasts. A token lasts until its member is removed.
INVITATION_SECONDS, BROWSER_SECONDS = 7 * DAY, 180 * DAY
USUAL_ADDRESS = "http://127.0.0.1:8420"


@mutable
class Invitation:
    player: str
    gm: bool
    # One of these two. Neither can be shown again, as only its hash is kept.
    link: str | None
    token: str | None
    warnings: list[str]

    def as_json(self) -> dict[str, object]:
        return {name: it for name, it in vars(self).items() if it is not None}


@mutable
class Member:
    player: str
    gm: bool = False
    characters: list[str] = field(default_factory=list)
    # How many of each are good at present.
    invitations: int = 0
    browsers: int = 0
    tokens: int = 0


class Members(UseCases):
    def invite(
        self, player: str, *, gm: bool = False, token: bool = False, url: str | None = None
    ) -> Invitation:
        """The role goes with the link or token, so no older one is raised to a GM's."""
        self._require_gm("invite someone")
        self.ledger.refresh()
        name, known = validated(Stamp, {"by": player}).by, players(self.ledger.campaign)
        name = next((it for it in known if fold(it) == fold(name)), name)
        warnings = []
        if not gm and name not in known:
            meant = "".join(f' Did you mean "{it}"?' for it in nearest(name, known)[:1])
            warnings.append(f"{name} plays no character, and so can only watch.{meant}")
        table = _table(self.ledger)
        with table.changing():
            secret = _issue(table, "token" if token else "invitation", Actor(name, gm))
        if token:
            return Invitation(name, gm, None, secret, warnings)
        address = (url or table.note("address") or USUAL_ADDRESS).rstrip("/")
        return Invitation(name, gm, f"{address}/join/{secret}", None, warnings)

    def members(self) -> list[Member]:
        self._require_gm("list the members")
        self.ledger.refresh()
        found: dict[str, Member] = {}
        for granted in _table(self.ledger).passes():
            member = found.setdefault(fold(granted.member), Member(granted.member))
            member.gm |= granted.gm
            vars(member)[f"{granted.kind}s"] += 1
        for character in self.ledger.campaign.crew():
            if owner := found.get(fold(character.player)):
                owner.characters.append(character.name)
        return [member for _, member in sorted(found.items())]

    def players(self) -> list[str]:
        """Whoever has a character, member or not."""
        self._require_gm("list the players")
        self.ledger.refresh()
        return sorted(players(self.ledger.campaign), key=fold)

    def uninvited(self) -> list[Member]:
        """Players who have a character in play, and no way to sign in."""
        invited = {fold(it.player) for it in self.members()}
        found: dict[str, Member] = {}
        for it in self.ledger.campaign.crew():
            if it.player and fold(it.player) not in invited:
                found.setdefault(fold(it.player), Member(it.player)).characters.append(it.name)
        return [member for _, member in sorted(found.items())]

    def member(self, player: str) -> Member:
        return match(player, ((it.player, it) for it in self.members()), "member")

    def remove_member(self, player: str) -> Member:
        """Ends their links, tokens and sign-ins at once. Their characters stay as they are."""
        member = self.member(player)
        table = _table(self.ledger)
        with table.changing():
            table.remove_member(member.player)
        return member

    def set_address(self, url: str) -> None:
        """Where the server is reached, for the links that are made from now on."""
        self._require_gm("serve the campaign")
        table = _table(self.ledger)
        with table.changing():
            table.set_note("address", url)

    def last_seen(self) -> int:
        """The newest entry that this member has caught up with, or 0."""
        return int(_table(self.ledger).note(f"seen {fold(self.actor.name)}") or 0)

    def mark_seen(self, entry: int) -> None:
        if not 0 <= entry <= self.ledger.history.head:
            raise BadInput(f"There is no entry {entry}.", code="not-found")
        table = _table(self.ledger)
        with table.changing():
            table.set_note(f"seen {fold(self.actor.name)}", str(entry))


def holder(ledger: Ledger, secret: str, kind: "Kind") -> Actor:
    granted = _table(ledger).find(secret)
    if granted is None or granted.kind != kind:
        raise NotSignedIn(
            "This invitation has been used, or has run out."
            if kind == "invitation"
            else "You are not signed in.",
            "Ask your GM for a new invitation.",
        )
    return Actor(granted.member, granted.gm, signed_in=True)


def accept(ledger: Ledger, invitation: str) -> str:
    """Uses an invitation up, and returns the secret that its browser is to keep."""
    holder(ledger, invitation, "invitation")
    table = _table(ledger)
    with table.changing():
        actor = holder(ledger, invitation, "invitation")
        table.remove(invitation)
        return _issue(table, "browser", actor)


def sign_out(ledger: Ledger, secret: str) -> None:
    table = _table(ledger)
    with table.changing():
        table.remove(secret)


def _issue(table: "SignIns", kind: "Kind", actor: Actor) -> str:
    from secrets import token_urlsafe

    from ledger.store.sign_ins import Pass

    lasts = {"invitation": INVITATION_SECONDS, "browser": BROWSER_SECONDS}.get(kind)
    secret = token_urlsafe(32)
    table.add(secret, Pass(kind, actor.name, actor.gm, int(time.time()) + lasts if lasts else 0))
    return secret


def _table(ledger: Ledger) -> "SignIns":
    from ledger.store.sign_ins import SignIns

    return SignIns(ledger.store)
