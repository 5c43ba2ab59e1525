"""Events: the past-tense facts that make up a game's log."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict


class Event(BaseModel):
    """A fact with its results inside, so that folding it never runs a rule again.

    The log stores an event by its class's name and fields, and every later release must read
    it. Give a new field a default; for any other change raise `version` and write `upgrade`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    version: ClassVar[int] = 1
    foreseeable: ClassVar[bool] = False
    """Its sender could have predicted it whole, so `preview` may play on past it."""
    reveals: ClassVar[bool] = False
    """It lets a secret out, which `undo` can't take back and so warns of."""
    minor: ClassVar[bool] = False
    """It is noise a day later, so a digest leaves it out when there is bigger news."""
    lasting: ClassVar[bool] = False
    """`undo` leaves it standing. Such an event must not depend on one that can be undone."""
    alters: ClassVar[tuple[str, ...] | None] = None
    """The only fields of the state that applying it may change, or None for any.

    It spares serializing the others again. A change to a field that it omits is not saved.
    """

    def alters_entry(self) -> Mapping[str, str | int]:
        """Narrows `alters`: for a field that is a dict, the one key whose value may change."""
        return {}

    def tell(self) -> str:
        """Its sentence in the log. An event with none is bookkeeping, and nobody sees it."""
        return ""

    def audience(self) -> tuple[str, ...] | None:
        """Who may see it, or None for everyone. Every field of a public event is exported."""
        return None

    @classmethod
    def upgrade(cls, version: int, fields: dict[str, Any]) -> dict[str, Any]:
        """The fields of an event stored at an older `version`, as this one has them."""
        return fields


class TableEvent(Event):
    """An event that any game can have. The desk folds these, and the game never sees them."""


class Paused(TableEvent):
    """The clocks stop and players' moves are refused until the referee resumes."""

    lasting = True
    at: datetime
    why: str = ""

    def tell(self) -> str:
        return f"The game is paused: {self.why}." if self.why else "The game is paused."
