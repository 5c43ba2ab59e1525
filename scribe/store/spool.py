"""Queries on the spool, where a move's mail waits if it is too much for the move's commit."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from scribe.store import outbox, prepared
from scribe.store.games import game
from scribe.store.slices import Sized
from scribe.store.tables import GameRow, SpoolRow, table_of

spool = table_of(SpoolRow)

_ADD = insert(spool)
_ITS_GAME = game.c.name == spool.c.game
COMMITTED = exists().where(_ITS_GAME, game.c.spooled == spool.c.batch)
# Once its game has moved on without it, a batch can never be committed.
_ABANDONED = ~COMMITTED & exists().where(_ITS_GAME, game.c.revision > spool.c.revision)
_GAMES = select(spool.c.game).where(COMMITTED).distinct()


def add(
    db: Connection, batch: str, on: GameRow, mails: Iterable[Mapping[str, Any]], now: datetime
) -> None:
    """`on` is the game as the move found it."""
    shared = {"batch": batch, "game": on.name, "revision": on.revision, "queued": now}
    # Unescaped, text that the outbox would refuse after the commit is refused here, before it.
    dump = partial(json.dumps, ensure_ascii=False)
    rows = ({**shared, "raw": m["raw"], "details": dump({**m, "raw": None})} for m in mails)
    prepared.change(db, _ADD, *rows)


def games_waiting(db: Connection) -> list[str]:
    """Those with a move whose mail has yet to leave."""
    return [row.game for row in prepared.rows(db, _GAMES)]


def of_batch(db: Connection, batch: str) -> list[Sized]:
    return _sized(db, spool.c.batch == batch)


def to_outbox(db: Connection, batch: str, ids: Sequence[int]) -> None:
    """Passes over any that another process has moved. The game must be locked."""
    these = (spool.c.batch == batch) & spool.c.id.in_(ids)
    if rows := db.execute(select(spool).where(these).order_by(spool.c.id)).all():
        mails = [{**json.loads(row.details), "raw": row.raw} for row in rows]
        outbox.add(db, mails, rows[0].queued)
    db.execute(delete(spool).where(these))


def finish(db: Connection, name: str, batch: str) -> None:
    db.execute(update(game).where(game.c.name == name, game.c.spooled == batch).values(spooled=""))


def drop(db: Connection, ids: Sequence[int], batch: str) -> None:
    db.execute(delete(spool).where(spool.c.batch == batch, spool.c.id.in_(ids)))


def abandoned(db: Connection) -> list[Sized]:
    """The mail of moves whose process died."""
    return _sized(db, _ABANDONED)


def drop_abandoned(db: Connection, ids: Sequence[int]) -> None:
    db.execute(delete(spool).where(spool.c.id.in_(ids), _ABANDONED))


def _sized(db: Connection, which: ColumnElement[bool]) -> list[Sized]:
    found = select(spool.c.id, func.length(spool.c.raw)).where(which).order_by(spool.c.id)
    return [Sized(*row) for row in db.execute(found)]
