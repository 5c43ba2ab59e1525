"""Getting a move's mail into the outbox, however much there is, without holding up other games.

A little is committed with the move. More is written to the spool as it is rendered, and the commit
only names its batch. The game then makes no other move until that batch is in the outbox.
"""

import logging
import secrets
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any

from sqlalchemy import Connection

from scribe.desk.record.sitting import Sitting
from scribe.store import games, outbox, slices, spool
from scribe.store.database import Store
from scribe.store.errors import OUTAGES, outage

log = logging.getLogger(__name__)

GIVE_WAY_SECONDS = 0.00001
MOST_SLICES = 2
"""In a move's own commit. Spooled mail is written twice, which so little is not worth."""

Mail = Mapping[str, Any]


def queue(store: Store, sitting: Sitting, mails: Iterable[Mail]) -> None:
    parts = slices.sliced(_giving_way(mails), lambda mail: len(mail["raw"]))
    first = list(islice(parts, MOST_SLICES + 1))
    if len(first) <= MOST_SLICES:
        sitting.store.write(outbox.add, list(chain(*first)), sitting.now)
        return
    sitting.spooled = secrets.token_hex(8)
    for part in chain(first, parts):
        # The move's own commit is durable, and takes to the disk all that came before it.
        with store.write(durable=False) as db:
            spool.add(db, sitting.spooled, sitting.row, part, sitting.now)


def _giving_way(mails: Iterable[Mail]) -> Iterator[Mail]:
    """Writing a mail lets go of Python's lock too briefly for another thread to take it, and each
    time that thread's wait for its turn starts again. Without a real pause it would starve.
    """
    for written, mail in enumerate(mails):
        if written:
            time.sleep(GIVE_WAY_SECONDS)
        yield mail


@contextmanager
def clearing_up(store: Store, sitting: Sitting) -> Iterator[None]:
    """However the move ends, its batch goes to the outbox if it was committed, and else is dropped.

    An outage here is no failure of the move, which its sender would send again.
    """
    try:
        yield
    finally:
        if sitting.spooled:
            try:
                _clear(store, sitting.name, sitting.spooled)
            except OUTAGES as error:
                log.warning("Mail is left in the spool for now", extra={"error": outage(error)})


def _clear(store: Store, game: str, batch: str) -> None:
    # The database is asked, since a commit that was reported as failed may have been made.
    with store.write(durable=False) as db:
        games.lock(db, game)
        row = games.get(db, game)
    if row and row.spooled == batch:
        unspool(store, game, batch)
    else:
        slices.change(store, partial(spool.of_batch, batch=batch), partial(spool.drop, batch=batch))


def unspool(store: Store, game: str, batch: str) -> None:
    """It may be cut short and begun again, or run by two processes at once."""

    def move(db: Connection, ids: Sequence[int]) -> None:
        games.lock(db, game)
        spool.to_outbox(db, batch, ids)

    slices.change(store, partial(spool.of_batch, batch=batch), move)
    with store.write(durable=False) as db:
        spool.finish(db, game, batch)
