"""Queries on the mail that has come in."""

from collections.abc import Collection, Sequence
from datetime import datetime
from enum import StrEnum
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select, update

from scribe.store import prepared
from scribe.store.slices import Sized
from scribe.store.tables import GameRow, InboxRow, table_of

inbox = table_of(InboxRow)
game = table_of(GameRow)


class Status(StrEnum):
    NEW = "new"
    WAITING = "waiting"
    """Its game is known, and it waits to be played."""
    DELAYED = "delayed"
    """Its sender has had their messages for the hour. It waits again from `not_before`."""
    PLAYED = "played"
    HELD = "held"
    ASIDE = "aside"
    """It crashed us three times."""
    IGNORED = "ignored"


UNPLAYED = (Status.NEW.value, Status.WAITING.value, Status.DELAYED.value)
KEPT_BYTES = {Status.PLAYED: 64 * 1024, Status.IGNORED: 4096}
"""How much of a message is kept once it is dealt with, for a host who looks into a complaint."""
MOST_IN_SIGHT = 1000
"""Of the messages that wait to be sorted. Those behind them can overtake none."""
MOST_IGNORED = 10_000


class Played(NamedTuple):
    played: datetime
    fruitless: int
    note: str


class Held(NamedTuple):
    """A held or set-aside message, without its bytes."""

    id: int
    ticket: int
    status: str
    person: str | None
    received: datetime
    proof: str | None
    note: str
    alias: str
    fruitless: int


class Queued(NamedTuple):
    """A waiting message, and when its game next has a deadline."""

    id: int
    game: str
    received: datetime
    wake_at: datetime | None
    followed: bool
    """More of its game's mail is ready behind it."""


_ADD = insert(inbox)
_THIS = inbox.c.id == bindparam("which")
_GET = select(inbox).where(_THIS)
# In SQLite, the start of an empty blob is NULL.
_START = func.coalesce(
    func.substr(inbox.c.raw, 1, bindparam("most")), b"", type_=inbox.c.raw.type
).label("raw")
_GET_START = select(*(each for each in inbox.c if each.name != "raw"), _START).where(_THIS)
_SAVE = update(inbox).where(_THIS)
_SAVE_IF_NEW = _SAVE.where(inbox.c.status == Status.NEW.value)
_NEW = select(inbox.c.id).where(inbox.c.status == Status.NEW.value).order_by(inbox.c.id)
_NEW = _NEW.limit(bindparam("most"))
# Mail that was never put off is ready even if the system's clock has since stepped back.
_READY = (inbox.c.status == Status.WAITING.value) & (
    (inbox.c.not_before <= bindparam("now")) | (inbox.c.not_before == inbox.c.received)
)
_other = inbox.alias("other")
_FOLLOWED = exists().where(
    _other.c.status == Status.WAITING.value,
    _other.c.id > inbox.c.id,
    _other.c.game == game.c.name,
    _other.c.not_before <= bindparam("now"),
)
_NEXT = (
    select(inbox.c.id, inbox.c.game, inbox.c.received, game.c.wake_at, _FOLLOWED.label("followed"))
    .join_from(inbox, game, inbox.c.game == game.c.name)
    .where(_READY)
    .order_by(inbox.c.id)
    .limit(1)
)
_UNPRECEDED = (
    select(inbox.c.received, game.c.wake_at)
    .join_from(inbox, game, game.c.name == bindparam("game"))
    .where(_THIS, game.c.wake_at.is_(None) | (game.c.wake_at > inbox.c.received))
    .where(~exists().where(_other.c.status == Status.WAITING.value))
)
_SAME = select(inbox.c.status).where(
    inbox.c.fingerprint == bindparam("fingerprint"), inbox.c.id != bindparam("which")
)
_FROM_PERSON = (
    select(inbox.c.played, inbox.c.fruitless, inbox.c.note)
    .where(inbox.c.game == bindparam("game"), inbox.c.person == bindparam("person"))
    .where(inbox.c.played > bindparam("since"), inbox.c.played <= bindparam("now"))
    .order_by(inbox.c.played.desc(), inbox.c.id.desc())
    .limit(1)
    .offset(bindparam("skip"))
)
_HELD = select(*(inbox.c[name] for name in Held._fields)).where(inbox.c.game == bindparam("game"))
_THEIRS = (inbox.c.person == bindparam("person")) & (inbox.c.status == bindparam("status"))
_HELD_FROM = _HELD.where(_THEIRS).order_by(inbox.c.id.desc()).limit(bindparam("most"))
_SLOTS = (
    select(inbox.c.not_before)
    .where(inbox.c.game == bindparam("game"), _THEIRS)
    .order_by(inbox.c.id.desc())
    .limit(bindparam("most"))
)
_RIPE = (inbox.c.status == Status.DELAYED.value) & (inbox.c.not_before <= bindparam("now"))
_ANY_RIPE = select(inbox.c.id).where(_RIPE).limit(1)
_SIZE = func.length(inbox.c.raw)
_DEALT_WITH = inbox.c.status.in_([Status.PLAYED.value, Status.HELD.value, Status.IGNORED.value])
_IN_LINE = (inbox.c.status == Status.NEW.value) | (inbox.c.status == Status.WAITING.value) | _RIPE
_ANY_TWO = select(inbox.c.id, inbox.c.status).where(_IN_LINE).limit(2)


def add(
    db: Connection, raw: bytes, envelope: Sequence[str], received: datetime, junk: bool = False
) -> None:
    row = {"received": received, "not_before": received, "envelope": " ".join(envelope), "raw": raw}
    row |= {"junk": junk, "alias": ""}
    prepared.change(
        db, _ADD, {**row, "status": Status.NEW.value, "attempts": 0, "fruitless": 0, "note": ""}
    )


def get(db: Connection, which: int) -> InboxRow:
    (row,) = prepared.models(db, InboxRow, _GET, which=which)
    return row


def get_start(db: Connection, which: int, most: int) -> InboxRow:
    """With only so many of its bytes."""
    (row,) = prepared.models(db, InboxRow, _GET_START, which=which, most=most)
    return row


def save(db: Connection, /, which: int, **columns: Any) -> None:
    prepared.change(db, _SAVE, {"which": which, **columns})


def file(db: Connection, row: InboxRow, status: Status, /, **columns: Any) -> None:
    """With what sorting found, which is not yet saved if the message came alone."""
    found = {"game": row.game, "person": row.person, "proof": row.proof, "note": row.note}
    save(db, row.id, **found | filed(row, status) | columns)


def filed(row: InboxRow, status: Status) -> dict[str, Any]:
    """The columns of a message that has reached this status."""
    most = KEPT_BYTES.get(status, len(row.raw))
    cut = {"raw": row.raw[:most]} if len(row.raw) > most else {}
    return {"status": status.value, "attempts": 0, **cut}


def save_if_new(db: Connection, /, which: int, **columns: Any) -> bool:
    """False if another process sorted it first."""
    return prepared.change(db, _SAVE_IF_NEW, {"which": which, **columns}) == 1


def strike(db: Connection, which: int) -> int:
    """Counts a crash against the message, and returns how many it has caused."""
    db.execute(_SAVE.values(attempts=inbox.c.attempts + 1), {"which": which})
    return int(db.scalar(select(inbox.c.attempts).where(_THIS), {"which": which}) or 0)


def pardon(db: Connection, which: int) -> None:
    struck = _SAVE.where(inbox.c.attempts > 0)
    db.execute(struck.values(attempts=inbox.c.attempts - 1), {"which": which})


def last_id(db: Connection) -> int:
    return int(db.scalar(select(func.max(inbox.c.id))) or 0)


def new(db: Connection, most: int = MOST_IN_SIGHT) -> list[int]:
    return [row.id for row in prepared.rows(db, _NEW, most=most)]


def any_new(db: Connection, before: datetime) -> bool:
    unsorted = (inbox.c.status == Status.NEW.value) & (inbox.c.received < before)
    return bool(db.scalar(select(exists().where(unsorted))))


def alone(db: Connection, now: datetime) -> int | None:
    """A new message, if there is no other to sort or to play."""
    found = prepared.rows(db, _ANY_TWO, now=now)
    return found[0].id if [row.status for row in found] == [Status.NEW] else None


def next_waiting(db: Connection, now: datetime, busy: Collection[str]) -> Queued | None:
    places = 1 << len(busy).bit_length()
    names = {f"busy{n}": name for n, name in zip_longest(range(places), busy, fillvalue="")}
    row = prepared.first(db, _next_but(places), now=now, **names)
    return Queued(*row) if row else None


@cache
def _next_but(places: int) -> prepared.Query:
    """A prepared statement is kept for good, so these come in few sizes."""
    return _NEXT.where(inbox.c.game.not_in([bindparam(f"busy{n}") for n in range(places)]))


def unless_preceded(db: Connection, which: int, name: str) -> Queued | None:
    """A new message as that game's next, if no mail waits and no deadline came before it."""
    row = prepared.first(db, _UNPRECEDED, which=which, game=name)
    return Queued(which, name, row.received, row.wake_at, followed=False) if row else None


def slots(db: Connection, name: str, person: str, most: int) -> list[datetime]:
    """When each of the person's delayed messages may be played, the last first."""
    values = {"game": name, "person": person, "status": Status.DELAYED.value, "most": most}
    return [row.not_before for row in prepared.rows(db, _SLOTS, **values)]


def any_ripe(db: Connection, now: datetime) -> bool:
    """Whether a delayed message's time has come."""
    return prepared.first(db, _ANY_RIPE, now=now) is not None


def end_delays(db: Connection, now: datetime) -> None:
    db.execute(update(inbox).where(_RIPE).values(status=Status.WAITING.value), {"now": now})


def twins(db: Connection, which: int, fingerprint: str) -> set[str]:
    """What became of other messages with this fingerprint."""
    return {row.status for row in prepared.rows(db, _SAME, which=which, fingerprint=fingerprint)}


def drop_held_twins(db: Connection, fingerprint: str) -> None:
    twin = (inbox.c.fingerprint == fingerprint) & (inbox.c.status == Status.HELD.value)
    db.execute(update(inbox).where(twin).values(status=Status.IGNORED.value, note="a duplicate"))


def played_from(
    db: Connection, name: str, person: str, since: datetime, now: datetime, skip: int = 0
) -> Played | None:
    """The person's latest message played after `since`, or the one `skip` before it."""
    values = {"game": name, "person": person, "since": since, "now": now, "skip": skip}
    row = prepared.first(db, _FROM_PERSON, **values)
    return Played(*row) if row else None


def awaits(db: Connection, name: str, before: datetime) -> bool:
    """Whether mail that arrived before then may yet be played in this game."""
    proven = inbox.c.status.in_(UNPLAYED) & (inbox.c.game == name)
    pending = (inbox.c.status == Status.NEW.value) | (proven & inbox.c.proof.is_not(None))
    return (
        db.scalar(select(inbox.c.id).where(pending, inbox.c.received < before).limit(1)) is not None
    )


def release_delayed(db: Connection, now: datetime) -> None:
    """After the clock jumps back, lets through mail that would wait for the wrong time."""
    waiting = inbox.c.status.in_(UNPLAYED)
    db.execute(update(inbox).where(waiting, inbox.c.not_before > now).values(not_before=now))


def held(db: Connection, name: str, since: datetime) -> list[Held]:
    """The game's held and set-aside mail."""
    kept = inbox.c.status.in_([Status.HELD.value, Status.ASIDE.value])
    query = _HELD.where(kept, inbox.c.received >= since).order_by(inbox.c.id)
    return [Held(*row) for row in db.execute(query, {"game": name})]


def held_from(
    db: Connection, name: str, person: str, most: int, status: Status = Status.HELD
) -> list[Held]:
    """The last first."""
    values = {"game": name, "person": person, "status": status.value, "most": most}
    return [Held(*row) for row in prepared.rows(db, _HELD_FROM, **values)]


def next_ticket(db: Connection, name: str) -> int:
    return int(db.scalar(select(func.max(inbox.c.ticket)).where(inbox.c.game == name)) or 0) + 1


def stale(db: Connection, before: datetime) -> list[Sized]:
    """The old mail that has yet to be forgotten."""
    unforgotten = (_SIZE > 0) | (inbox.c.status == Status.HELD.value)
    found = select(inbox.c.id, _SIZE).where(inbox.c.received < before, _DEALT_WITH, unforgotten)
    return [Sized(*row) for row in db.execute(found)]


def prune(db: Connection, ids: Sequence[int]) -> None:
    """A played message keeps its fingerprint, so that a copy is still known. A held one lapses."""
    forget = update(inbox).where(inbox.c.id.in_(ids), _DEALT_WITH).values(raw=b"")
    db.execute(forget)
    db.execute(
        forget.where(inbox.c.status == Status.HELD.value).values(status=Status.IGNORED.value)
    )


def surplus(db: Connection) -> list[Sized]:
    """The ignored mail but for the newest. A ticket's row stays, lest its number be used again."""
    found = select(inbox.c.id, _SIZE).where(
        inbox.c.status == Status.IGNORED.value, inbox.c.ticket.is_(None)
    )
    oldest = found.order_by(inbox.c.id.desc()).offset(MOST_IGNORED)
    return [Sized(*row) for row in db.execute(oldest)]


def drop(db: Connection, ids: Sequence[int]) -> None:
    db.execute(delete(inbox).where(inbox.c.id.in_(ids), inbox.c.status == Status.IGNORED.value))
