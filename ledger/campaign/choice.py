from dataclasses import dataclass, field
from typing import Any

from ledger.campaign.entity import Entity
from ledger.errors import BadInput
from ledger.messages.parts import either, mention, own_text
from ledger.text.names import listing, sentence


@dataclass
class Choice(Entity):
    """A question that a recorded roll has left open."""

    who: str = ""
    prompt: str = ""
    # Pairs of key and meaning, in the order they are offered.
    options: list[list[str]] = field(default_factory=list)
    least: int = 1
    most: int = 1
    # A kind of entity, any one of which is an answer too.
    refers: str = ""
    # The decision that asked, which also knows what to do with the answer.
    command: str = ""
    given: dict[str, Any] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)

    @property
    def keys(self) -> list[str]:
        return [key for key, _ in self.options]

    @property
    def ask(self) -> str:
        count = self.least if self.least == self.most else f"{self.least} to {self.most}"
        answers = [*self.keys, f"a {self.refers}"] if self.refers else self.keys
        return f"{count} of {', '.join(answers)}" if self.keys else answers[0]

    def spell(self, picks: list[str]) -> str:
        return listing(pick if pick in self.keys else mention(pick) for pick in picks)

    def check(self, picks: list[str]) -> None:
        unknown = [pick for pick in picks if pick not in self.keys and not self.refers]
        # With `repeats`, it is for the rule that asked to refuse the same pick twice.
        twice = len(set(picks)) < len(picks) and not self.data.get("repeats")
        if unknown or twice or not self.least <= len(picks) <= self.most:
            raise BadInput(
                f"{own_text(listing(picks)) if picks else 'Nothing'} does not answer this. "
                + sentence(self.prompt),
                f"Choose {self.ask}"
                + f", each once{either(', with commas')}" * (self.most > 1)
                + ".",
                "bad-answer",
                options=self.keys,
                least=self.least,
                most=self.most,
            )
