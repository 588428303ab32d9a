"""The words that can finish a half-typed command, each with a few words about it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from commands.service.service import Service
from ledger.campaign.secrecy import players
from ledger.engine.decision import specs
from projections.state.vocabulary import Vocabulary, Words, bare


class LineWords(Vocabulary):
    """With those of the commands that no decision makes. The campaign is opened only if need be."""

    def __init__(
        self,
        service: Callable[[], Service],
        values: Mapping[str, Any],
        public: bool,
        as_player: str | None,
    ) -> None:
        super().__init__(lambda: service().view(public=public, as_player=as_player), values)

    def players(self) -> Words:
        return bare(players(self.view.campaign))

    def amendments(self, number: int, begun: str) -> Iterator[tuple[str, str]]:
        kind = self.view.rules.decision(self.view.history.entry(number).command)
        label, equals, value = begun.partition("=")
        for spec in specs(kind).values():
            if spec.shape == "pairs":
                yield from self.of_field(spec, begun)
            elif not equals:
                yield f"{spec.label}=", spec.help
            elif spec.label == label:
                yield from ((f"{label}={it}", about) for it, about in self.of_field(spec, value))
