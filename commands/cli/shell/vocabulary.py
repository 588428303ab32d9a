"""The words that a parameter can take in this campaign, each with a few words about it."""

from collections.abc import Iterator

import click

from commands.service.games import list_games
from ledger.campaign.secrecy import players
from ledger.engine.decision import specs
from projections.state.vocabulary import Vocabulary, Words, bare

# What a hand-written command's parameter refers to, by its name.
_NAMED = {"who": "character", "project": "project", "faction": "faction", "stat": "stat"}


class LineWords(Vocabulary):
    """With the parameters of the commands that no decision makes."""

    def of_param(self, param: click.Parameter, begun: str) -> Words:
        if isinstance(param.type, click.Choice):
            return bare(param.type.choices)
        if param.opts[0] in ("--as", "--seen-by", "--player"):
            return bare(players(self.view.campaign))
        if param.name == "game":
            return [(it.id, it.title) for it in list_games()]
        if param.name == "fields":
            return self._amendments(begun)
        return self.named(_NAMED[param.name], begun) if param.name in _NAMED else ()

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
