"""Turning events into log entries and back, and folding them into state."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from typing import Any, Self

from pydantic import BaseModel

from scribe.desk.record import events
from scribe.desk.record.due_times import Clocks, Times
from scribe.desk.record.serialized import Serialized
from scribe.desk.record.table import Table
from scribe.desk.settings import Unplayable
from scribe.game import REFEREE, Deadline, Event, Game, Record
from scribe.game.events import TableEvent
from scribe.store.tables import CheckpointRow, EntryRow, GameRow

TABLE = "table."
BOOKMARKS = 16
STATE_ROOM = 1024


def type_name(event: Event) -> str:
    return (TABLE if isinstance(event, TableEvent) else "") + type(event).__name__


def event_type(game: Game[Any], name: str) -> type[Event]:
    family = TableEvent if name.startswith(TABLE) else game.event_type
    try:
        return _named(family, name.removeprefix(TABLE))
    except StopIteration:
        raise Unplayable(_too_new(name)) from None


def decode(game: Game[Any], row: EntryRow) -> Event:
    kind = event_type(game, row.type)
    if row.version > kind.version:
        raise Unplayable(_too_new(row.type))
    if row.version < kind.version:
        return kind.model_validate_json(json.dumps(kind.upgrade(row.version, json.loads(row.data))))
    return kind.model_validate_json(row.data)


def visible(row: EntryRow, reader: str | None) -> bool:
    return row.audience is None or reader in json.loads(row.audience)


class Position:
    """Where a game stands: the table, and the game's own state. Only `apply` changes them."""

    def __init__(self, game: Game[Any], table: Table, state: BaseModel) -> None:
        self.game = game
        self.table = table
        self.state = state
        self._table_json, self._state_json = Serialized(), Serialized()
        self._deadlines: list[Deadline] | None = None
        self._times: dict[str, Times] = {}

    @classmethod
    def blank(cls, game: Game[Any]) -> Self:
        return cls(game, Table(), game.state_type())

    def dump(self) -> tuple[str, str]:
        return self._table_json.json(self.table), self._state_json.json(self.state)

    def clocks(self, now: datetime) -> Clocks:
        return Clocks(self.table, now, self._times)

    def deadlines(self) -> list[Deadline]:
        if self._deadlines is None:
            awaited = () if self.game.over(self.state) else self.game.deadlines(self.state)
            self._deadlines = [
                replace(each, who=self.table.named(each.who)) if REFEREE in each.who else each
                for each in awaited
            ]
        return self._deadlines

    def apply(self, event: Event) -> list[Record]:
        if isinstance(event, TableEvent):
            self._table_json.outdate(event)
            if event.alters is None:  # It may name a new referee, or change the calendar.
                self._deadlines, self._times = None, {}
            events.apply(self.table, event)
            return []
        self._state_json.outdate(event)
        if event.alters != ():
            self._deadlines = None
        # The data is copied before `apply` can change whatever it shares with the state.
        filed = self.game.file(self.state, event)
        records = [Record(r.shelf, r.key, json.loads(json.dumps(r.data))) for r in filed]
        self.game.apply(self.state, event)
        return records

    def fold(self, rows: Iterable[EntryRow]) -> Iterator[tuple[int, Record]]:
        """Applies the entries that stand, yielding what each files."""
        for row in rows:
            if not row.undone:
                for record in self.apply(decode(self.game, row)):
                    yield row.seq, record


@dataclass(frozen=True)
class Snapshot:
    """A position as JSON, and the entry after which it stood."""

    seq: int
    version: int
    table: str
    state: str

    @classmethod
    def of(cls, position: Position, seq: int) -> Self:
        return cls(seq, position.game.state_version, *position.dump())

    @classmethod
    def saved(cls, row: GameRow | CheckpointRow) -> Self:
        seq = row.state_seq if isinstance(row, GameRow) else row.seq
        return cls(seq, row.state_version, row.table_state, row.game_state)

    def columns(self) -> dict[str, Any]:
        # If a row keeps its length, SQLite writes only the pages that differ, and not all of them.
        state = self.state + " " * (-len(self.state) % STATE_ROOM)
        return {"state_version": self.version, "table_state": self.table, "game_state": state}

    def load(self, game: Game[Any]) -> tuple[Position, int]:
        """A position, and its entry. If the game can't upgrade its state, that is the first."""
        if self.version > game.state_version:
            raise Unplayable("Its state is from a newer release. Upgrade the Scribe to read it.")
        state = self.state
        for version in range(self.version, game.state_version):
            if (fields := game.upgrade_state(version, json.loads(state))) is None:
                return Position.blank(game), 0
            state = json.dumps(fields)
        table = Table.model_validate_json(self.table)
        return Position(game, table, game.state_type.model_validate_json(state)), self.seq


class Bookmarks:
    """The positions of the games played last, which spares reading them again."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[int, Position]] = {}

    def take(self, row: GameRow) -> Position | None:
        """The caller may change the position, so it is not kept unless it is put back."""
        revision, position = self._kept.pop(row.name, (None, None))
        return position if revision == row.revision else None

    def put(self, name: str, revision: int, position: Position) -> None:
        """Only once that revision is committed."""
        for stale in list(self._kept)[:-BOOKMARKS]:
            self._kept.pop(stale, None)
        self._kept[name] = revision, position


@cache
def _named(family: type[Event], name: str) -> type[Event]:
    return next(kind for kind in _descendants(family) if kind.__name__ == name)


def _descendants(family: type[Event]) -> Iterator[type[Event]]:
    for kind in family.__subclasses__():
        yield kind
        yield from _descendants(kind)


def _too_new(name: str) -> str:
    return f"The log has an event ({name}) from a newer release. Upgrade the Scribe to read it."
