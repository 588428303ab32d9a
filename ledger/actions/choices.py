"""A choice that an action puts."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from ledger.actions.expressions import Part, Scope, Wording
from ledger.actions.requirements import When
from ledger.actions.steps import Effect
from ledger.rules.fields import Key


def or_its_text(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


class Pick(Part):
    """One answer to a choice. It is offered only `when` that holds."""

    text: Wording
    effects: list[Effect] = []
    when: When | None = None


class Question(Part):
    """A choice of `count` picks, or from `count` to `most`. Each pick's effects apply, and then
    the question's own, whose wordings may use {choice}, {first} and {second}."""

    prompt: Wording = "Choose"
    picks: Annotated[dict[Key, Annotated[Pick, BeforeValidator(or_its_text)]], Field(min_length=1)]
    count: Annotated[int, Field(ge=1)] = 1
    most: int | None = None
    effects: list[Effect] = []

    @model_validator(mode="wrap")
    @classmethod
    def _knows_the_answer(cls, value: Any, handler: Any, info: ValidationInfo) -> Any:
        scope = info.context or Scope()
        outer, scope.in_choice = scope.in_choice, True
        try:
            question = handler(value)
        finally:
            scope.in_choice = outer
        most = question.count if question.most is None else question.most
        if not question.count <= most <= len(question.picks):
            asked = f"{question.count} to {most}" if question.most is not None else most
            raise ValueError(f"nobody can choose {asked} of {len(question.picks)} picks")
        return question

    def spell(self) -> str:
        count = f"{self.count} to {self.most}" if (self.most or 0) > self.count else self.count
        return f"{count} of {', '.join(self.picks)}"


class Consequence(Part):
    effects: list[Effect] = []
    choice: Question | None = None
