"""Queries on the mail that is going out."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, case, func, insert, select, update

from scribe.store import prepared
from scribe.store.slices import Sized
from scribe.store.tables import OutboxRow, table_of

outbox = table_of(OutboxRow)


class Status(StrEnum):
    PENDING = "pending"
    SENT = "sent"
    REFUSED = "refused"


class Urgency(IntEnum):
    """A game's mail goes out in this order."""

    STARTS_CLOCK = 0
    ANSWER = 1
    NEWS = 2
    DIGEST = 3

    @classmethod
    def of(cls, starts_clock: bool, answers: bool = False, digest: bool = False) -> int:
        rest = cls.ANSWER if answers else cls.DIGEST if digest else cls.NEWS
        return (cls.STARTS_CLOCK if starts_clock else rest).value


class Sent(NamedTuple):
    """What is remembered of a mail once its bytes are gone."""

    person: str
    message_id: str
    subject: str
    topic: str
    settled: datetime | None
    """When it was accepted, or refused for good."""


_ADD = insert(outbox)
_PENDING = outbox.c.status == Status.PENDING.value
# Answers share the first rank, or one large game's clocks would keep every other game waiting.
_RANK = case(
    (outbox.c.urgency < Urgency.ANSWER.value, Urgency.ANSWER.value), else_=outbox.c.urgency
)
# Within a rank, each game's first mail goes before any game's next.
_PLACE = func.row_number().over(
    partition_by=(_RANK, outbox.c.game), order_by=(outbox.c.urgency, outbox.c.id)
)
_READY = _PENDING & (outbox.c.next_try <= bindparam("now"))
# The order picks the index that has `next_try`, so that deferred mail is not read.
_ANY_TWO = select(outbox).where(_READY).order_by(outbox.c.urgency).limit(2)
_FIRST = (
    select(outbox.c.id, _RANK.label("rank"), _PLACE.label("place"))
    .where(_READY)
    .order_by("rank", "place", outbox.c.urgency, outbox.c.id)
    .limit(bindparam("most"))
    .subquery()
)
_DUE = (
    select(outbox)
    .join_from(_FIRST, outbox, outbox.c.id == _FIRST.c.id)
    .order_by(_FIRST.c.rank, _FIRST.c.place, outbox.c.urgency, outbox.c.id)
)
_NEXT = select(func.min(outbox.c.next_try)).where(_PENDING)
_SAVE = update(outbox).where(outbox.c.id == bindparam("which"))
_SENT = select(*(outbox.c[name] for name in Sent._fields)).where(outbox.c.game == bindparam("game"))
_SENT_AS = select(outbox).where(outbox.c.message_id == bindparam("message_id"))
_OF_MOVE = _SENT.where(outbox.c.move == bindparam("move"))
_IN_THREAD = _SENT.where(outbox.c.thread == bindparam("thread")).order_by(outbox.c.id.desc())
_WITH_ID = _SENT.where(outbox.c.message_id == bindparam("message_id"))


def add(db: Connection, mails: Sequence[Mapping[str, Any]], now: datetime) -> None:
    fresh = {"status": Status.PENDING.value, "attempts": 0, "error": "", "bounces": 0}
    rows = (
        {"subject": "", "cause": "", "urgency": Urgency.of(mail["starts_clock"])}
        | {**mail, **fresh, "queued": now, "next_try": now}
        for mail in mails
    )
    prepared.change(db, _ADD, *rows)


def most_urgent(db: Connection, now: datetime, most: int) -> Sequence[OutboxRow]:
    # Ranking costs several times as much as finding, and mostly one mail waits, or none.
    if len(found := prepared.models(db, OutboxRow, _ANY_TWO, now=now)) < 2:
        return found[:most]
    return prepared.models(db, OutboxRow, _DUE, now=now, most=most)


def due(db: Connection, now: datetime, most: int) -> Sequence[OutboxRow]:
    """The most urgent mail, in the order that it was written."""
    return sorted(most_urgent(db, now, most), key=lambda row: row.id)


def next_try(db: Connection) -> datetime | None:
    moment: datetime | None = prepared.scalar(db, _NEXT)
    return moment


def save(db: Connection, /, which: int, **columns: Any) -> None:
    prepared.change(db, _SAVE, {"which": which, **columns})


def sent_since(db: Connection, since: datetime) -> list[datetime]:
    sent = (outbox.c.status == Status.SENT.value) & (outbox.c.settled > since)
    return list(db.scalars(select(outbox.c.settled).where(sent).order_by(outbox.c.settled)))


def last_sent(db: Connection) -> datetime | None:
    sent = outbox.c.status == Status.SENT.value
    moment: datetime | None = db.scalar(select(func.max(outbox.c.settled)).where(sent))
    return moment


def spent_since(db: Connection, since: datetime) -> dict[tuple[str, str], int]:
    """How many mails have gone for each game and cause."""
    sent = (outbox.c.status == Status.SENT.value) & (outbox.c.settled > since)
    whose = (outbox.c.game, outbox.c.cause)
    rows = db.execute(select(*whose, func.count()).where(sent).group_by(*whose))
    return {(game or "", cause): count for game, cause, count in rows}


def sent_as(db: Connection, message_id: str) -> OutboxRow | None:
    return prepared.model(db, OutboxRow, _SENT_AS, message_id=message_id)


def send_again(db: Connection, mail: OutboxRow, at: datetime, error: str) -> None:
    waiting = {"status": Status.PENDING.value, "settled": None, "next_try": at}
    save(db, mail.id, **waiting, attempts=0, bounces=mail.bounces + 1, error=error)


def stale(db: Connection, before: datetime) -> list[Sized]:
    """The mail that went too long ago to bounce, and still has its bytes."""
    size = func.length(outbox.c.raw)
    found = select(outbox.c.id, size).where(_sent_before(before), size > 0)
    return [Sized(*row) for row in db.execute(found)]


def prune(db: Connection, ids: Sequence[int], before: datetime) -> None:
    db.execute(update(outbox).where(outbox.c.id.in_(ids), _sent_before(before)).values(raw=b""))


def _sent_before(before: datetime) -> ColumnElement[bool]:
    return (outbox.c.status == Status.SENT.value) & (outbox.c.settled < before)


def rewind(db: Connection, now: datetime) -> None:
    """After the clock jumps back, no mail can have been sent later than now."""
    db.execute(update(outbox).where(outbox.c.settled > now).values(settled=now))


def of_move(db: Connection, game: str, move: int) -> list[Sent]:
    return [Sent(*row) for row in prepared.rows(db, _OF_MOVE, game=game, move=move)]


def thread_roots(db: Connection, game: str, thread: str) -> dict[str, Sent]:
    """Each person's first mail in a thread."""
    rows = prepared.rows(db, _IN_THREAD, game=game, thread=thread)
    return {row.person: Sent(*row) for row in rows}


def with_id(db: Connection, game: str, message_id: str) -> Sent | None:
    row = prepared.first(db, _WITH_ID, game=game, message_id=message_id)
    return Sent(*row) if row else None
