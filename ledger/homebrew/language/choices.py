"""A choice that an action puts."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from ledger.engine.fields import Key
from ledger.homebrew.language.expressions import Part, ReadBy, Scope, Wording
from ledger.homebrew.language.requirements import When
from ledger.homebrew.language.steps import Effect


def or_its_text(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


class Pick(Part):
    """One answer to a choice. It is offered only `when` that holds."""

    text: Wording
    effects: list[Effect] = []
    when: When | None = None


class Question(Part):
    """A choice of `count` picks, or from `count` to `most`. Each pick's effects apply, and then
    the question's own, whose wordings may use {choice}, {first} and {second}.
    With `of`, the answer is a character or a faction, which `as` names for the effects."""

    prompt: Wording = "Choose"
    picks: dict[Key, Annotated[Pick, BeforeValidator(or_its_text)]] = {}
    of: Literal["character", "faction"] | None = None
    as_: Key = Field(default="chosen", alias="as")
    # What an answer to `of` must meet.
    requires: list[When] = []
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
        if bool(question.picks) == bool(question.of):
            raise ValueError("it needs exactly one of picks or of")
        most = question.count if question.most is None else question.most
        if not question.count <= most <= (len(question.picks) or 1):
            asked = f"{question.count} to {most}" if question.most is not None else most
            raise ValueError(f"nobody can choose {asked} of {len(question.picks)} picks")
        return question

    def spell(self) -> str:
        if self.of:
            return f"a {self.of}"
        count = f"{self.count} to {self.most}" if (self.most or 0) > self.count else self.count
        return f"{count} of {', '.join(self.picks)}"


def _read_question(value: object, info: ValidationInfo) -> Question:
    return Question.model_validate(value, context=info.context)


class Consequence(Part):
    effects: list[Effect] = []
    choice: Annotated[Question, ReadBy(_read_question, "Question")] | None = None
