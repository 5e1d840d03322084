"""The base of all state, commands and events."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from rules.errors import Refusal


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed, unchecked."""
        return self.model_copy(update=changes)

    @classmethod
    def checked(cls, **values: Any) -> Self:
        """Build from what a user gave. None means "not given", and a bad value is refused by its description."""
        try:
            return cls(**{name: value for name, value in values.items() if value is not None})
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            raise Refusal(f"Give {name} as {cls.model_fields[name].description}.") from None
