"""Inviting members, signing them in, and removing them."""

import hmac
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from commands.service.actor import Actor
from commands.service.base import UseCases
from ledger.campaign.secrecy import players
from ledger.engine.resolve import validated
from ledger.errors import BadInput, NotSignedIn
from ledger.events.entry import Stamp
from ledger.ledger import Ledger
from ledger.text.names import fold, match, nearest

if TYPE_CHECKING:
    from ledger.store.sign_ins import Kind, SignIns

DAY = 24 * 60 * 60
# How long each kind of secret lasts. A token lasts until its member is removed.
INVITATION_SECONDS, BROWSER_SECONDS = 7 * DAY, 180 * DAY
TICKET_LENGTH = 20
USUAL_ADDRESS = "http://127.0.0.1:8420"


@dataclass
class Invitation:
    player: str
    gm: bool
    # One of these two. Neither can be shown again, as only its hash is kept.
    link: str | None
    token: str | None
    warnings: list[str]

    def as_json(self) -> dict[str, object]:
        return {name: it for name, it in vars(self).items() if it is not None}


@dataclass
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
        if not self.names_one(player):
            raise BadInput(f'"{player}" is not one person\'s name.', "Invite each by name.")
        return self.invite_each(player, gm=gm, token=token, url=url)[0]

    def invite_each(
        self, typed: str | None, *, gm: bool = False, token: bool = False, url: str | None = None
    ) -> list[Invitation]:
        """Names with commas. None, or `all`, is every player who has no way to sign in."""
        names = None if typed is None else self._names_in(typed)
        if names is None:
            if gm:
                raise BadInput("That would make every player a GM.", "Invite each GM by name.")
            names = [it.player for it in self.uninvited()]
        table, once = _table(self.ledger), {fold(it): it for it in names}
        with table.changing():
            return [self._invite(table, it, gm, token, url) for it in once.values()]

    def names_one(self, typed: str) -> bool:
        return self._names_in(typed) == [typed]

    def open_doors(self, url: str) -> Invitation:
        """For a server that is starting: later links take its address, and the actor gets one as
        a GM. That ends the link of the last start, which may still be in a terminal or a log."""
        self._require_gm("serve the campaign")
        table = _table(self.ledger)
        with table.changing():
            table.set_note("address", url)
            secret = _issue(table, "invitation", self.actor.name, gm=True)
            table.supersede("first link", secret)
        self.ledger.index_words()
        return Invitation(self.actor.name, True, _link(url, secret), None, [])

    def _names_in(self, typed: str) -> list[str] | None:
        """None stands for everyone. A player's own name is never taken apart."""
        self._require_gm("invite someone")
        if fold(typed) in map(fold, self.players()):
            return [typed]
        if fold(typed) == "all":
            return None
        if "," not in typed:
            return [typed]
        names = [it.strip() for it in typed.split(",") if it.strip()]
        if not names or any(self._names_in(it) is None for it in names):
            raise BadInput(f'"{typed}" is not a list of names.', "Give names with commas, or all.")
        return names

    def _invite(
        self, table: "SignIns", player: str, gm: bool, token: bool, url: str | None
    ) -> Invitation:
        name, known = validated(Stamp, {"by": player}).by, players(self.ledger.campaign)
        name = next((it for it in known if fold(it) == fold(name)), name)
        warnings = []
        if not gm and name not in known:
            meant = "".join(f' Did you mean "{it}"?' for it in nearest(name, known)[:1])
            warnings.append(f"{name} plays no character, and so can only watch.{meant}")
        secret = _issue(table, "token" if token else "invitation", name, gm)
        if token:
            return Invitation(name, gm, None, secret, warnings)
        address = url or table.note("address") or USUAL_ADDRESS
        return Invitation(name, gm, _link(address, secret), None, warnings)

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


def holder(ledger: Ledger, secret: str, kind: "Kind") -> Actor:
    granted = _table(ledger).find(secret)
    if granted is None or granted.kind != kind:
        raise _no_pass(kind)
    return Actor(granted.member, granted.gm, signed_in=True)


def accept(ledger: Ledger, invitation: str, ticket: str) -> str:
    """Uses an invitation up, and returns the secret that its browser is to keep.

    A browser drops the answer to the first of two taps, so the same `ticket` gets the same secret
    again. It is random, and known only to the page that was tapped."""
    if len(ticket) < TICKET_LENGTH:
        raise BadInput("This form is out of date.", "Open your link again.")
    key, message = invitation.encode(errors="replace"), ticket.encode(errors="replace")
    table, kept = _table(ledger), hmac.digest(key, message, "sha256").hex()
    if table.find(invitation):
        with table.changing():
            if (granted := table.find(invitation)) and granted.kind == "invitation":
                table.remove(invitation)
                _issue(table, "browser", granted.member, granted.gm, kept)
    if not table.find(kept):
        raise _no_pass("invitation")
    return kept


def sign_out(ledger: Ledger, secret: str) -> None:
    table = _table(ledger)
    with table.changing():
        table.remove(secret)


def _no_pass(kind: "Kind") -> NotSignedIn:
    used = "This invitation has been used, or has run out."
    return NotSignedIn(
        used if kind == "invitation" else "You are not signed in.",
        "Ask your GM for a new invitation.",
    )


def _link(address: str, secret: str) -> str:
    """A browser sends no fragment to the server, so no proxy's log can keep it."""
    return f"{address.rstrip('/')}/join#{secret}"


def _issue(table: "SignIns", kind: "Kind", name: str, gm: bool, secret: str = "") -> str:
    from secrets import token_urlsafe

    from ledger.store.sign_ins import Pass

    lasts = {"invitation": INVITATION_SECONDS, "browser": BROWSER_SECONDS}.get(kind)
    secret = secret or token_urlsafe(32)
    table.add(secret, Pass(kind, name, gm, int(time.time()) + lasts if lasts else 0))
    return secret


def _table(ledger: Ledger) -> "SignIns":
    from ledger.store.sign_ins import SignIns

    return SignIns(ledger.store)
