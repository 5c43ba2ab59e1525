"""Queries on a whole home: how much mail is waiting, and since when any has been ours."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, func, select

from scribe.store.inbox import UNPLAYED, Status, inbox
from scribe.store.log import entry
from scribe.store.outbox import Status as Sending
from scribe.store.outbox import outbox
from scribe.store.spool import COMMITTED, spool


@dataclass(frozen=True)
class Backlog:
    unplayed: int
    oldest_unplayed: datetime | None
    """When the longest-waiting message could first have been played."""
    held: int
    set_aside: int
    unsent: int
    oldest_unsent: datetime | None
    last_error: str


def backlog(db: Connection, since: datetime) -> Backlog:
    """Held and set-aside mail is counted if it came after `since`."""

    def kept(status: Status) -> int:
        recent = (inbox.c.status == status.value) & (inbox.c.received >= since)
        return int(db.scalar(select(func.count()).where(recent)) or 0)

    waiting = inbox.c.status.in_(UNPLAYED)
    pending = outbox.c.status == Sending.PENDING.value
    unplayed = db.execute(select(func.count(), func.min(inbox.c.not_before)).where(waiting)).one()
    unsent = db.execute(select(func.count(), func.min(outbox.c.queued)).where(pending)).one()
    spooled = db.execute(select(func.count(), func.min(spool.c.queued)).where(COMMITTED)).one()
    errors = select(outbox.c.error).where(pending, outbox.c.error != "").order_by(outbox.c.id)
    return Backlog(
        unplayed=unplayed[0],
        oldest_unplayed=unplayed[1],
        held=kept(Status.HELD),
        set_aside=kept(Status.ASIDE),
        unsent=unsent[0] + spooled[0],
        oldest_unsent=min(filter(None, (unsent[1], spooled[1])), default=None),
        last_error=db.scalar(errors.limit(1)) or "",
    )


def first_opening(db: Connection) -> datetime | None:
    moment: datetime | None = db.scalar(select(func.min(entry.c.at)).where(entry.c.seq == 1))
    return moment
