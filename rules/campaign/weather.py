"""The weather, which is the same everywhere under the open sky [R]."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

RowName = Annotated[str, Field(max_length=40)]


@dataclass(frozen=True, slots=True)
class Weather:
    now: RowName = ""
    """A row of the house rules' table, or nothing while the campaign has no weather."""
    daily: bool = False
    """It is rolled at each dawn."""
    dawn: Annotated[int, Field(ge=0)] = 0
    """The one since which it has held."""
    earlier: RowName = ""
    """For anyone whose clock has yet to reach that dawn."""
    older: tuple[RowName, ...] = ()
    """The days before that one, latest first, as far back as anyone's clock."""

    def on(self, dawns: int) -> str:
        if dawns >= self.dawn:
            return self.now
        return (self.earlier, *self.older)[: self.dawn - dawns][-1]
