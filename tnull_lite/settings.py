"""The settings of an analysis: their defaults, their bounds, and which source wins."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from tnull_lite.errors import InputError

Named = Literal["auto", "year", "month", "week", "day", "date"]
Layers = Annotated[int, Field(ge=1, le=10**9)] | Named


class Settings(BaseModel):
    """What every chapter takes besides its dataset.

    Examples
    --------
    >>> chosen = tn.Settings.resolve({"window": 500, "seed": 1}, {"seed": "2", "window": None})
    >>> chosen.window, chosen.seed, chosen.layers
    (500, 2, 'auto')
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    layers: Layers = Field("auto", description="auto, year, month, week, day, date, or 1 to 10**9")
    method: Literal["exact", "stubs"] = Field(default="exact", description="exact or stubs")
    n_resamples: int = Field(default=199, ge=1, le=10**7, description="a whole number, 1 to 10**7")
    seed: int = Field(default=0, ge=0, description="a whole number, 0 or more")
    window: int = Field(default=1000, ge=1, description="a whole number of nodes, 1 or more")
    alpha: float = Field(default=0.5, ge=0, lt=1, description="at least 0 and below 1")
    top: float = Field(default=0.01, gt=0, le=1, description="a share above 0, such as 0.01")

    @field_validator("*", mode="before")
    @classmethod
    def _ignore_case(cls, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else value

    @classmethod
    def resolve(cls, *sources: Mapping[str, Any]) -> Self:
        """Start from the defaults, and let each source override those before it.

        The order is the dataset's description, then the user. None leaves a setting as it is.
        """
        given = {name: v for source in sources for name, v in source.items() if v is not None}
        return cls.checked(**given)

    @classmethod
    def checked(cls, /, **given: Any) -> Self:
        """Return these settings, or raise an `InputError` that says what is valid."""
        try:
            return cls(**given)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
        if name not in cls.model_fields:
            valid = ", ".join(cls.model_fields)
            raise InputError(f"There is no parameter {name!r}. Valid names: {valid}.")
        valid = str(cls.model_fields[name].description)
        raise InputError(f"{name} must be {valid}, not {given[name]!r}.")

    @property
    def given(self) -> dict[str, Any]:
        """The settings that were set, and not left at their defaults."""
        return self.model_dump(exclude_unset=True)
