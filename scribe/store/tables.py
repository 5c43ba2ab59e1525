"""The tables. A change here needs a migration in `migrations/versions`.

Each is declared as a plain row, which is what queries return, and then as a table of such rows.
JSON is kept as text, since it is only ever read and written whole.
"""

from datetime import date, datetime

from sqlalchemy import Index, Table, false
from sqlmodel import Field, SQLModel

_ONE, _EMPTY = {"server_default": "1"}, {"server_default": ""}


class GameRow(SQLModel):
    """A game, with the state that folding its log gives."""

    name: str = Field(primary_key=True)
    kind: str
    dice_key: str
    seq: int
    """The last entry of its log."""
    number: int
    """The last public entry's number."""
    over: bool
    wake_at: datetime | None = Field(index=True)
    """When its next deadline, reminder or digest falls."""
    digested: date
    """The last day whose digest has been dealt with."""
    state_seq: int = 0
    """The entry after which the two states were saved. Release 0.1 let a few moves follow it."""
    state_version: int = Field(default=1, sa_column_kwargs=_ONE)
    """The `Game.state_version` that wrote `game_state`."""
    revision: int = Field(default=1, sa_column_kwargs=_ONE)
    """It rises with every commit, so that a move decided on a stale state is noticed."""
    spooled: str = Field(default="", sa_column_kwargs=_EMPTY)
    """The batch of its last move's mail, until all of that has left the spool for the outbox."""
    table_state: str
    game_state: str


class _GameTable(GameRow, table=True):
    __tablename__ = "game"


class EntryRow(SQLModel):
    """One event in a game's log."""

    game: str = Field(primary_key=True, foreign_key="game.name")
    seq: int = Field(primary_key=True)
    number: int | None
    """Public entries are numbered apart, so that no gap betrays a secret one."""
    move: int
    """The first seq written by the same message or deadline."""
    at: datetime
    sender: str
    """Whose message caused it; empty for a deadline."""
    type: str
    version: int
    audience: str | None
    """A JSON list of names, or null for everyone."""
    changes: bool
    """It makes its move one that a bare `undo` takes back."""
    undone: bool
    """An index of the `Undone` events, which `verify` checks. Nothing else here ever changes."""
    text: str
    data: str


class _EntryTable(EntryRow, table=True):
    __tablename__ = "entry"
    __table_args__ = (Index("ix_entry_number", "game", "number"),)


class RecordRow(SQLModel):
    """Finished business, derived from the entry `seq`."""

    id: int = Field(primary_key=True)
    game: str = Field(foreign_key="game.name")
    shelf: str
    key: str
    seq: int
    data: str


class _RecordTable(RecordRow, table=True):
    __tablename__ = "record"
    __table_args__ = (
        Index("ix_record_key", "game", "shelf", "key", "id"),
        Index("ix_record_shelf", "game", "shelf", "id"),
        Index("ix_record_seq", "game", "seq"),
    )


class CheckpointRow(SQLModel):
    """The state after an earlier entry, so that `undo` need not fold the log from its start."""

    game: str = Field(primary_key=True, foreign_key="game.name")
    seq: int = Field(primary_key=True)
    state_version: int = Field(default=1, sa_column_kwargs=_ONE)
    table_state: str
    game_state: str


class _CheckpointTable(CheckpointRow, table=True):
    __tablename__ = "checkpoint"


class MemberRow(SQLModel):
    """What the post needs to know of a person at a game's table."""

    game: str = Field(primary_key=True, foreign_key="game.name")
    name: str = Field(primary_key=True)
    key: str = Field(index=True, unique=True)
    digested_seq: int
    bounce_reported: datetime | None = None


class _MemberTable(MemberRow, table=True):
    __tablename__ = "member"


class AddressRow(SQLModel):
    game: str = Field(primary_key=True, foreign_key="game.name")
    address: str = Field(primary_key=True)
    canonical: str = Field(index=True)


class _AddressTable(AddressRow, table=True):
    __tablename__ = "address"


class InboxRow(SQLModel):
    """A message as it arrived, and what became of it."""

    id: int = Field(primary_key=True)
    received: datetime
    envelope: str
    """The envelope's recipients, separated by spaces."""
    status: str
    attempts: int
    not_before: datetime
    game: str | None
    person: str | None
    proof: str | None
    """What shows that it came from its sender."""
    fingerprint: str | None
    played: datetime | None
    ticket: int | None
    """Its number among its game's held mail."""
    fruitless: int
    """How strongly the messages up to this one look like a machine answering us."""
    note: str
    junk: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """The provider filed it as spam."""
    alias: str = Field(default="", sa_column_kwargs=_EMPTY)
    """For held mail, the address that confirming it adds to its sender's."""
    raw: bytes


class _InboxTable(InboxRow, table=True):
    __tablename__ = "inbox"
    __table_args__ = (
        Index("ix_inbox_status", "status", "id"),
        Index("ix_inbox_fingerprint", "fingerprint"),
        Index("ix_inbox_person", "game", "person", "played"),
        Index("ix_inbox_kept", "game", "person", "status", "id"),
        Index("ix_inbox_ticket", "game", "ticket"),
        Index("ix_inbox_delayed", "status", "not_before"),
    )


class OutboxRow(SQLModel):
    """A mail to one address. Its bytes are kept for a few days after it is sent, lest it bounce."""

    id: int = Field(primary_key=True)
    game: str | None
    move: int | None
    person: str
    address: str
    message_id: str = Field(index=True)
    thread: str
    topic: str
    subject: str = Field(default="", sa_column_kwargs=_EMPTY)
    starts_clock: bool
    queued: datetime
    status: str
    attempts: int
    next_try: datetime
    settled: datetime | None
    error: str
    urgency: int = Field(default=2, sa_column_kwargs={"server_default": "2"})
    cause: str = Field(default="", sa_column_kwargs=_EMPTY)
    """The person whose message it follows from, if any."""
    bounces: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    raw: bytes


class _OutboxTable(OutboxRow, table=True):
    __tablename__ = "outbox"
    __table_args__ = (
        Index("ix_outbox_status", "status", "settled"),
        Index("ix_outbox_move", "game", "move"),
        Index("ix_outbox_thread", "game", "thread"),
        Index("ix_outbox_queue", "status", "urgency", "game", "id", "next_try"),
    )


class SpoolRow(SQLModel):
    """A mail that was written ahead of its move. It counts only if its game names its batch."""

    id: int = Field(primary_key=True)
    batch: str
    game: str
    revision: int
    """That of the game, when the move was decided."""
    queued: datetime
    details: str
    """Its other columns in the outbox, as JSON."""
    raw: bytes


class _SpoolTable(SpoolRow, table=True):
    __tablename__ = "spool"
    __table_args__ = (Index("ix_spool_batch", "batch", "id"),)


class MarkRow(SQLModel):
    """A named value that must outlast a restart: the IMAP cursor, a token, the last poll."""

    name: str = Field(primary_key=True)
    value: str


class _MarkTable(MarkRow, table=True):
    __tablename__ = "mark"


class PendingRow(SQLModel):
    """What a person's last message left for their next: an offer, or words that they may share."""

    game: str = Field(primary_key=True, foreign_key="game.name")
    person: str = Field(primary_key=True)
    kind: str = Field(primary_key=True)
    data: str


class _PendingTable(PendingRow, table=True):
    __tablename__ = "pending"


class RequestRow(SQLModel):
    """A game that was asked for by mail."""

    key: str = Field(primary_key=True)
    """That of its referee's seat."""
    game: str
    kind: str
    stage: str = Field(index=True)
    made: datetime
    dice_key: str
    data: str


class _RequestTable(RequestRow, table=True):
    __tablename__ = "request"


class SeatRow(SQLModel):
    """A person's place in such a game. It is kept, so that they are not invited again and again."""

    key: str = Field(primary_key=True)
    request: str = Field(foreign_key="request.key", index=True)
    place: int
    name: str
    address: str
    canonical: str = Field(index=True)
    standing: str
    unaccepted: bool
    """Its invitation was sent, and the address has accepted none since."""
    made: datetime


class _SeatTable(SeatRow, table=True):
    __tablename__ = "seat"


def table_of(row: type[SQLModel]) -> Table:
    (declared,) = row.__subclasses__()
    return SQLModel.metadata.tables[str(declared.__tablename__)]
