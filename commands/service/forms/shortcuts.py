"""The forms that keep a character's own books, each started for that character."""

from typing import NamedTuple

from commands.service.forms.purses import Purses, purses
from commands.service.forms.trust import checks_claims
from commands.service.service import Service
from ledger.messages.titles import command_title
from ledger.rulebook.continuing import continuable
from projections.state.due import notices

# The form that continues work offers the rest.
_MOST_CONTINUED = 5


class Shortcut(NamedTuple):
    label: str
    # What its form starts with, and `command`.
    fields: dict[str, str]
    # Whether it waits for the GM.
    asks: bool


class OwnBooks(NamedTuple):
    who: str
    party: str
    purses: Purses
    # What is due or under way, with a line about each.
    pressing: list[tuple[str, Shortcut]]
    shortcuts: list[Shortcut]


def own_books(service: Service, who: str) -> OwnBooks:
    view = service.view()
    character, party = view.find("character", who), view.campaign.party.name
    who = character.name
    absence = ("Come back", "character back") if character.away else ("Go away", "character away")
    listed = [
        shortcut(service, "Buy", "buy", claim=True, who=who),
        shortcut(service, "Sell", "sell", claim=True, who=who),
        shortcut(service, "Roll dice", "roll", who=who),
        shortcut(service, "Gain a thing", "give", who=who),
        shortcut(service, "Lose a thing", "take", who=who),
        shortcut(service, "Level up", "do level-up", who=who),
        shortcut(service, "Add to the loot", "give", who=party),
        shortcut(service, "Take from the loot", "transfer", claim=True, **{"from": party}, to=who),
        shortcut(service, "Set a stat", "set", who=who),
        shortcut(service, "Raise or lower", "adjust", who=who),
        shortcut(service, "Gain a condition", "condition add", who=who),
        shortcut(service, "Lose a condition", "condition remove", who=who),
        shortcut(service, "Start a project", "project add", owner=who),
        shortcut(service, "Open a thread", "thread add", who=who),
        shortcut(service, *absence, who=who),
        new_character(service),
    ]
    pressing = [
        (view.say(it.text), found)
        for it in notices(view, character)
        if (found := shortcut(service, command_title(it.command), it.command, who=who))
    ]
    under_way = continuable(
        view.campaign, view.rules, character, lambda it: view.history.entry(it).command
    )
    own_first = sorted(under_way, key=lambda it: it.owner != character.id)
    pressing += [
        (f"{it.name}: {it.progress:,} of {it.target:,}", found)
        for it in own_first[:_MOST_CONTINUED]
        if (found := shortcut(service, "Continue", "continue", who=who, project=it.name))
    ]
    return OwnBooks(who, party, purses(service, who), pressing, [it for it in listed if it])


def new_character(service: Service) -> Shortcut | None:
    return shortcut(service, "New character", "character add")


def shortcut(
    service: Service, label: str, command: str, /, claim: bool = False, **fields: str
) -> Shortcut | None:
    """None if it is not in this game, or not open to the actor. With `claim`, its usual use
    rests on the player's word."""
    if not service.may_record(command):
        return None
    asks = service.needs_approval(command) or (claim and checks_claims(service))
    return Shortcut(label, {"command": command, **fields}, asks)
