"""The entries and records that one move adds to a game, until they are written."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from scribe.desk.record.position import type_name
from scribe.game import Event, Record
from scribe.game.words import one_line
from scribe.store import log, prepared
from scribe.store.tables import EntryRow, GameRow


@dataclass(frozen=True)
class Entry:
    event: Event
    row: EntryRow

    @property
    def public(self) -> bool:
        return self.row.number is not None

    @property
    def changes(self) -> bool:
        return self.row.changes


class Journal:
    """It is also the game's archive: what is filed can be read back at once."""

    def __init__(self, db: Connection, row: GameRow, now: datetime) -> None:
        self._db = db
        self.game = row.name
        self.now = now
        self.sender = ""
        self.move = row.seq + 1
        self.seq = row.seq
        self.number = row.number
        self.entries: list[Entry] = []
        self.kept = row.seq
        """What the database derived from entries after this one is to be dropped."""
        self.undone: set[int] = set()
        self._unfiled: list[tuple[int, Record]] = []

    def add(self, event: Event, data: str, *, counts: bool) -> None:
        text = one_line(event.tell())
        audience = event.audience() if text else ()
        self.seq += 1
        self.number += audience is None
        # A timer that only tidies up is not a move that anyone would ask to undo.
        noticed = bool(self.sender) or audience is None
        columns = {
            "game": self.game,
            "seq": self.seq,
            "number": self.number if audience is None else None,
            "move": self.move,
            "at": self.now,
            "sender": self.sender,
            "type": type_name(event),
            "version": event.version,
            "audience": None if audience is None else json.dumps(audience),
            "changes": counts and noticed and not event.lasting,
            "undone": False,
            "text": text,
            "data": data,
        }
        self.entries.append(Entry(event, prepared.made(EntryRow, columns)))

    def file(self, seq: int, record: Record) -> None:
        self._unfiled.append((seq, record))

    def cut(self, length: int) -> list[Entry]:
        """Drops and returns the entries past `length`."""
        dropped, self.entries = self.entries[length:], self.entries[:length]
        self.seq -= len(dropped)
        self.number -= sum(entry.public for entry in dropped)
        self._unfile_after(self.seq)
        return dropped

    def take_back(self, kept: int, undone: list[int]) -> None:
        """Marks entries as undone, and drops all that was filed after the entry `kept`."""
        self.kept = min(self.kept, kept)
        self.undone.update(undone)
        self._unfile_after(kept)

    def write(self, db: Connection) -> None:
        log.append(db, [vars(entry.row) for entry in self.entries])
        if self.kept < self.move - 1:
            log.take_back(db, self.game, self.kept, sorted(self.undone))
        rows = [
            {
                "game": self.game,
                "shelf": r.shelf,
                "key": r.key,
                "seq": seq,
                "data": json.dumps(r.data),
            }
            for seq, r in self._unfiled
        ]
        log.file(db, rows)

    def get(self, shelf: str, key: str) -> dict[str, Any] | None:
        for _, record in reversed(self._unfiled):
            if (record.shelf, record.key) == (shelf, key):
                return record.data
        data = log.filed(self._db, self.game, shelf, key, self.kept)
        return None if data is None else dict(json.loads(data))

    def shelf(self, shelf: str, last: int | None = None) -> dict[str, dict[str, Any]]:
        filed = log.shelf(self._db, self.game, shelf, last, self.kept)
        found = {key: json.loads(data) for key, data in filed.items()}
        for _, record in self._unfiled:
            if record.shelf == shelf:
                found.pop(record.key, None)
                found[record.key] = record.data
        return found if last is None else dict(list(found.items())[max(len(found) - last, 0) :])

    def _unfile_after(self, kept: int) -> None:
        self._unfiled = [(seq, record) for seq, record in self._unfiled if seq <= kept]
