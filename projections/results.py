"""What every reading and report is made of. A model's fields are its JSON and its schema."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, WithJsonSchema

from ledger.text.amounts import Amount


class Result(BaseModel):
    """A field that only a page or the terminal needs is marked `exclude=True`."""

    model_config = ConfigDict(defer_build=True, populate_by_name=True, serialize_by_alias=True)


# In JSON it is a plain number.
Quantity = Annotated[Amount, WithJsonSchema({"type": "number"})]
