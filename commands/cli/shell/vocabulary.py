"""The words that a parameter can take in this campaign, each with a few words about it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

import click

from commands.cli.context import Context
from ledger.campaign import Character, Faction
from ledger.campaign.secrecy import players
from ledger.games import game_ids, load_game
from ledger.rules.decision import specs
from ledger.rules.fields import EVERYONE, FieldSpec, split_list
from ledger.rules.house_rules import house_rules
from ledger.rules.resolve import OrFaction, Resolver
from ledger.text.names import fold, has_later_word
from projections.view import View

Words = Iterable[tuple[str, str]]

# What a hand-written command's parameter refers to, by its name.
_NAMED = {"who": "character", "project": "project", "faction": "faction", "stat": "stat"}
_OF_WARES = ("buy", "shop edit", "shop restock", "shop remove")
# Fields that take a thing or STAT=N, and the field that says whose.
_GOODS = {("trade", "give"): "who", ("trade", "get"): "with_", ("transfer", "thing"): "from_"}


class Vocabulary:
    """`values` holds what the line has said so far, by parameter."""

    def __init__(
        self, context: Context, values: Mapping[str, Any], public: bool, player: str | None
    ) -> None:
        self.context, self.values, self.public, self.player = context, values, public, player

    @cached_property
    def view(self) -> View:
        return self.context.service.view(public=self.public, as_player=self.player)

    def of_param(self, param: click.Parameter, begun: str) -> Words:
        if isinstance(param.type, click.Choice):
            return _bare(param.type.choices)
        if param.opts[0] in ("--as", "--seen-by", "--player"):
            return _bare(players(self.view.campaign))
        if param.name == "game":
            return [(it, load_game(it).title) for it in game_ids()]
        if param.name == "fields":
            return self._amendments(begun)
        return self._named(_NAMED[param.name], begun) if param.name in _NAMED else ()

    def of_command(self, command: str, name: str, begun: str) -> Words:
        """For a parameter whose own type does not say what it takes."""
        if command in _OF_WARES and name == "thing":
            return [
                (it.name, it.costs)
                for it in self.context.service.shop(public=self.public, as_player=self.player)
            ]
        if owner := _GOODS.get((command, name)):
            stats = ((f"{key}=", about) for key, about in self._named("stat", begun, owner))
            return [*self._named("holding", begun, owner), *stats]
        return ()

    def of_field(self, spec: FieldSpec, begun: str) -> Words:
        if spec.choices:
            return _bare(spec.choices)
        if spec.ref:
            crew = spec.ref.kind == "character" and spec.shape == "list"
            named = self._named(spec.ref.kind, begun, spec.ref.of, spec.ref.only)
            factions = self._named("faction", begun) if isinstance(spec.ref, OrFaction) else ()
            return [*named, *factions, *[(EVERYONE, "everyone in play")] * crew]
        if spec.name == "settings":
            return self._settings(begun)
        if spec.shape == "pairs":
            return [(f"{key}=", about) for key, about in self._named("stat", begun)]
        if spec.numeric:
            return self.view.rules.game.printed_words.get(spec.name, {}).items()
        return self._answers() if spec.name == "options" else ()

    def _named(self, kind: str, begun: str, of: str = "who", only: str | None = None) -> Words:
        campaign = self.view.campaign
        if kind == "character":
            return [(it.name, it.player) for it in campaign.roster()]
        if kind == "faction":
            return _bare(it.name for it in campaign.factions.all())
        if kind == "thread":
            return [(it.label, self.view.say(it.text)) for it in campaign.threads.live()]
        if kind == "project":
            return self._projects(begun)
        if kind == "stat":
            bearers = self._bearers(of)
            own = sorted(key for it in bearers for key in it.stats)
            only_factions = bearers and all(isinstance(it, Faction) for it in bearers)
            return _bare(own if only_factions else [*self.view.rules.stats, *own])
        owners = self._owners(of)
        things: list[Any] = [
            thing
            for it in owners
            for thing in (it.held if kind == "holding" else it.suffered)(only)
        ]
        return [(it.name, it.kind) for it in things]

    def _projects(self, begun: str) -> Words:
        """Finished ones pile up, so they are offered only when no other fits."""
        projects = self.view.campaign.projects
        live = [it for it in projects.live() if fold(it.name).startswith(fold(begun))]
        if not live and not any(fold(it.name).startswith(fold(begun)) for it in projects.all()):
            live = [it for it in projects.live() if has_later_word(it.name, begun)]
        return [(it.name, it.status) for it in live or projects.all()]

    def _bearers(self, field: str) -> list[Character | Faction]:
        campaign, typed = self.view.campaign, self.values.get(field, EVERYONE)
        if typed == EVERYONE:
            return [*campaign.crew()]
        resolver = Resolver(campaign, self.view.rules)
        found = (campaign.entity(resolver.bearer(name)) for name in split_list(typed))
        return [it for it in found if isinstance(it, Character | Faction)]

    def _owners(self, field: str) -> list[Character]:
        return [it for it in self._bearers(field) if isinstance(it, Character)]

    def _answers(self) -> Words:
        owners = {it.id for it in self._owners("who")}
        waiting = (it for it in self.view.campaign.choices.live() if it.who in owners)
        return [(key, self.view.say(text)) for it in waiting for key, text in it.options]

    def _settings(self, begun: str) -> Words:
        rules = house_rules(self.view.rules.game)
        if "=" in begun:
            return _bare(f"{it.key}={value}" for it in rules for value in it.values or [it.default])
        return [(f"{it.key}=", it.help) for it in rules]

    def _amendments(self, begun: str) -> Iterator[tuple[str, str]]:
        number = self.values.get("entry", "").removeprefix("#")
        if not number.isdecimal():
            return
        kind = self.view.rules.decision(self.view.history.entry(int(number)).command)
        label, equals, value = begun.partition("=")
        for spec in specs(kind).values():
            if spec.shape == "pairs":
                yield from self.of_field(spec, begun)
            elif not equals:
                yield f"{spec.label}=", spec.help
            elif spec.label == label:
                yield from ((f"{label}={it}", about) for it, about in self.of_field(spec, value))


def _bare(words: Iterable[object]) -> Words:
    return [(str(word), "") for word in words]
