"""The "next time" of a band: what it counts as when it comes up again for the same subject."""

from typing import NamedTuple

from ledger.campaign import Entity, Memo
from ledger.campaign.slots import Slots
from ledger.engine import effects
from ledger.engine.play import Play
from ledger.messages.parts import command
from ledger.text.names import fold, nearest


class Shift(NamedTuple):
    action: str
    # As it was typed. Empty where the subject is the entity that holds the memory.
    subject: str
    band: str
    counts_as: str
    # The character whose roll left it.
    who: str


NEXT_TIME = Slots("next-time/", Shift)


def shifts_on(holder: Entity) -> list[Shift]:
    return [shift for shift, _ in NEXT_TIME.each(holder)]


class Memory(NamedTuple):
    """One action's memory of one subject: an entity, or a name that the campaign holds."""

    action: str
    holder: Entity
    subject: str = ""

    def shifts(self) -> dict[str, Memo]:
        """For each band, the one that it counts as."""
        wanted = fold(self.subject)
        return {
            it.band: Memo(it.counts_as, memo.secret)
            for it, memo in NEXT_TIME.each(self.holder)
            if it.action == self.action and fold(it.subject) == wanted
        }

    def keep(self, play: Play, who: Entity, band: str, counts_as: str) -> None:
        if (kept := self.shifts().get(band)) is None or kept.value != counts_as:
            shift = Shift(self.action, self.subject, band, counts_as, who.id)
            slot = NEXT_TIME[f"{self.action}/{band}/{fold(self.subject)}"]
            effects.remember(play, self.holder, slot, shift)

    def warn_of_a_near_miss(self, play: Play) -> None:
        """A name spelt another way would quietly escape its shift."""
        if self.subject and not self.shifts():
            for near in nearest(self.subject, [it.subject for it in self._all()])[:1]:
                play.warnings.append(
                    f'"{self.subject}" counts as new. If you meant "{near}", '
                    f"{command('amend', {'entry': play.entry, 'fields': {'FIELD': 'VALUE'}})} "
                    "changes the name and keeps the roll."
                )

    def _all(self) -> list[Shift]:
        return [it for it in shifts_on(self.holder) if it.action == self.action]
