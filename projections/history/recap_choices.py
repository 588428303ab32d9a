"""A chain of the party's choices, such as an entanglement, told as what happened."""

from ledger.campaign import PARTY, Choice
from ledger.events import ChoiceMade, ChoiceOffered
from ledger.events.outcome import Outcome
from ledger.messages.parts import mention
from ledger.text.names import listing
from projections.history.entries import Telling
from projections.view import View


class Chains:
    def __init__(self, view: View) -> None:
        self.view = view
        # The choices whose prompts say how things stand, and have been told.
        self._situations: set[str] = set()

    def sentences(self, told: Telling, stored: Outcome) -> list[str]:
        # Homebrew marks a question that an effect puts. A result's own only asks what happens.
        self._situations |= {
            it.id
            for it in stored.events
            if isinstance(it, ChoiceOffered) and it.options and "question" in it.data
        }
        steps = [
            it
            for it in told.events
            if isinstance(it, ChoiceMade | ChoiceOffered) and it.who == PARTY
        ]
        said: list[str] = []
        for step, following in zip(steps, [*steps[1:], None], strict=False):
            if isinstance(step, ChoiceOffered):
                said += [step.prompt] * (step.id in self._situations)
            elif step.choice in self._situations or (said and not step.choice):
                said += [f"The answer: {self._picked(step)}"] * bool(step.picks)
            elif step.picks and getattr(following, "id", None) not in self._situations:
                said.append(self._picked(step))
        return [self.view.say(it) for it in said]

    def _picked(self, answer: ChoiceMade) -> str:
        choice = answer.choice and self.view.lookup(answer.choice)
        if not isinstance(choice, Choice):
            # Of an answer that came with the roll, only the keys are kept.
            return listing(
                mention(it) if self.view.campaign.has(it) else it.replace("-", " ").capitalize()
                for it in answer.picks
            )
        if not choice.options:
            joint = " " if choice.prompt.endswith("?") else ": "
            return choice.prompt + joint + choice.spell(list(answer.picks))
        texts = {it[0]: it[1] for it in choice.options}
        return listing(texts.get(it) or choice.spell([it]) for it in answer.picks)
