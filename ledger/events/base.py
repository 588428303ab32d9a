from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict
from pydantic_core import to_jsonable_python

from ledger.campaign import Campaign, Cell, Entity, Memo
from ledger.errors import BadInput
from ledger.text.amounts import Amount

# Held as it will be read back, so that a stored event equals the one that was decided.
Json = Annotated[Any, BeforeValidator(lambda value: to_jsonable_python(value))]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Event(Record):
    """A fact. Its class name is stored, so neither that nor its meaning may ever change."""

    # Filled in by `Play.emit`.
    secret: tuple[int, ...] = ()

    # The fields that hold ids.
    about: ClassVar[tuple[str, ...]] = ()

    @property
    def type(self) -> str:
        return self.__class__.__name__

    def subjects(self) -> list[str]:
        return [subject for field in self.about if (subject := getattr(self, field))]

    def check(self, campaign: Campaign) -> None:
        """Raises if the event would break an invariant. Replay does not call this."""

    def apply(self, campaign: Campaign, entry: int) -> None:
        """Changes the campaign. Never consults a rule, a clock or a die."""


class Posting(Event):
    """An event that adds `by` to one number, and so makes a row of `why`."""

    by: Amount
    reason: str = ""

    @property
    def cell(self) -> Cell:
        raise NotImplementedError

    def apply(self, campaign: Campaign, entry: int) -> None:
        subject, field, key = self.cell
        campaign.add(campaign.entity(subject), field, key, self.by)


class Creation(Event):
    """An event that makes an entity, whose fields are the event's own."""

    id: str

    about: ClassVar[tuple[str, ...]] = ("id",)

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.create(**{**vars(self), "subject": self.id, "secret": list(self.secret)})


def check_name_is_free(campaign: Campaign, subject: str, name: str) -> None:
    other = campaign.registers[subject[0]].named(name)
    if other and other.id != subject:
        raise BadInput(f"The name {other} is taken.", "Choose another name.", "name-taken")


def reword(campaign: Campaign, entity: Entity, event: Event, field: str, value: Any) -> None:
    """Changes a name or a note. If that is done in secret, players keep the old one."""
    cover = None
    if event.secret:
        earlier = entity.covers.get(field, Memo(getattr(entity, field), []))
        cover = Memo(earlier.value, sorted({*earlier.secret, *event.secret}))
    campaign.put(entity, "covers", field, cover)
    campaign.put(entity, field, None, value)
