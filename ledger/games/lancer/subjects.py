"""The situation, contact or project that a roll is about, which matches as other names do."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from ledger.campaign import Campaign
from ledger.campaign.secrecy import unrevealed
from ledger.engine.figures import CLAIM
from ledger.engine.resolve import BadField, Resolver, validated
from ledger.engine.shifts import NEXT_TIME
from ledger.errors import BadInput
from ledger.games.lancer.rolls import PilotRoll
from ledger.homebrew.language import Scene
from ledger.messages.parts import field
from ledger.text.names import NoMatch, fold, match


class SubjectRoll(PilotRoll):
    """The entry holds the whole name, so what it is about never depends on other entries."""

    new: Annotated[bool, CLAIM] = Field(
        False, description="It is a new one, though its name begins like an old one."
    )

    @classmethod
    def known(cls, campaign: Campaign) -> Iterable[str]:
        """A secret name is left out, as completing it would put it in a public entry."""
        return [
            shift.subject
            for shift, memo in NEXT_TIME.each(campaign.settings)
            if f"do {shift.action}" == cls.command and not unrevealed(campaign, memo.secret)
        ]

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        subject = cls.action.subject or ""
        # Read as the model will read it, since a file or `amend` gives a flag as text.
        if subject not in fields or resolver.exact or validated(cls, fields).given().get("new"):
            return fields
        typed, known = fold(str(fields[subject])), {fold(it): it for it in cls.known(resolver.then)}
        if typed not in known and typed.removeprefix("the ") in known:
            typed = typed.removeprefix("the ")
        try:
            # "Drone" is a new subject, even beside "Scout drone".
            named = ((it, it) for it in known.values())
            return {**fields, subject: match(typed, named, subject, later=False)}
        except NoMatch:
            return fields
        except BadInput as error:
            error.advice = f"Type more of the name, or add {field('new')} to start another."
            raise BadField.of(subject, error) from None

    def warn_of_a_near_miss(self, scene: Scene) -> None:
        if not self.new:
            super().warn_of_a_near_miss(scene)
