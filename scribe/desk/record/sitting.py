"""A sitting: one game, open for one message or one deadline."""

import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection

from scribe.desk.catalogue import game_of
from scribe.desk.record.context import GameContext, Unforeseeable
from scribe.desk.record.due_times import Clocks
from scribe.desk.record.events import ClocksSet, TurnsMissed
from scribe.desk.record.history import History
from scribe.desk.record.members import Members
from scribe.desk.record.position import Position, Snapshot
from scribe.desk.record.table import Clock, Table
from scribe.desk.record.transaction import Transaction
from scribe.desk.record.unwritten import Journal
from scribe.game import Answer, Deadline, Event, Notice, Play, Refusal, Says
from scribe.game.dice import Drew
from scribe.game.events import TableEvent
from scribe.store import games, log
from scribe.store.tables import CheckpointRow, GameRow

CHECKPOINT_EVERY = 500


@dataclass(frozen=True)
class Sender:
    name: str
    arrived: datetime
    written: datetime
    """The last moment at which they could have seen anything before writing."""


class Sitting:
    """It keeps the state in step with the events recorded, and gathers what there is to say."""

    def __init__(
        self,
        db: Connection,
        row: GameRow,
        now: datetime,
        mailbox: str,
        worked: Mapping[str, Future[Any]] | None = None,
        position: Position | None = None,
        invitations_per_day: int = 0,
    ) -> None:
        self.row = row
        self.name = row.name
        self.now = now
        self.mailbox = mailbox
        self.invitations_per_day = invitations_per_day
        self.game = game_of(row.kind)
        self.store = Transaction(db)
        self.members = Members(self.store, row.name)
        self.archive = self.journal = Journal(db, row, now)
        self.history = History(db, self.game, self.journal)
        self._snapshot = Snapshot.saved(row)
        self.position = position or self.history.fold(self._snapshot)
        # In a cycle, each move's copy of the saved state would linger until a full collection.
        weak: Sitting = weakref.proxy(self)
        self.context = GameContext(
            lambda: weak.position,
            self.journal,
            row.dice_key,
            lambda draw: weak.record(draw),
            worked or {},
        )
        self.sender = Sender("", now, now)
        self.digested = row.digested
        self.seated_before = dict(self.table.people)
        self.said: list[str] = []
        self.answers: list[Answer] = []
        self.notices: list[Notice] = []
        self.spooled = ""
        """The batch, if the move's mail is in the spool."""
        self._counts = True
        self._awaited_before = self.deadlines()

    @property
    def table(self) -> Table:
        return self.position.table

    @property
    def state(self) -> Any:
        return self.position.state

    @property
    def referee(self) -> str:
        return self.table.referee

    @property
    def people(self) -> Sequence[str]:
        return list(self.table.people)

    @property
    def over(self) -> bool:
        return self.game.over(self.state)

    @property
    def clocks(self) -> Clocks:
        return self.position.clocks(self.now)

    def deadlines(self) -> list[Deadline]:
        return self.position.deadlines()

    def owed(self) -> list[Deadline]:
        """The public deadlines on which somebody owes something."""
        return [deadline for deadline in self.deadlines() if deadline.who and not deadline.behind]

    def topics_changed(self) -> int:
        """How many have begun or ceased to be awaited in this move."""
        before, now = self._awaited_before, self.deadlines()
        return len({each.topic for each in before} ^ {each.topic for each in now})

    def due(self, deadline: Deadline) -> datetime | None:
        return self.clocks.due(deadline)

    def hear_from(self, sender: Sender) -> None:
        """What is recorded from now on is this person's move."""
        self.sender = sender
        self.journal.sender = sender.name

    def run(self, play: Play) -> None:
        for item in play:
            if isinstance(item, Event):
                self.record(item)
            elif isinstance(item, Says):
                self.said.append(item.text)
            elif isinstance(item, Answer):
                self.answers.append(item)
            else:
                self.notify(item)

    def notify(self, *notices: Notice, at: int | None = None) -> None:
        """Adds to the mail of this move: last, or `at` that place among its notices."""
        place = len(self.notices) if at is None else at
        self.notices[place:place] = [
            notice if notice.to is None else replace(notice, to=self.table.named(notice.to))
            for notice in notices
        ]

    def record(self, event: Event) -> None:
        if not event.foreseeable:
            self.context.unforeseeable()
        data = event.model_dump_json()
        self.journal.add(event, data, counts=self._counts)
        # Applying what the log holds, not the game's own object, keeps fold and state equal.
        for record in self.position.apply(type(event).model_validate_json(data)):
            self.journal.file(self.journal.seq, record)

    def note_digest(self, day: date) -> None:
        """That day's digest, and any before it, need no more attention."""
        self.digested = day

    @contextmanager
    def bookkeeping(self) -> Iterator[None]:
        """Events recorded within don't make this a move that a bare `undo` would take back."""
        counted, self._counts = self._counts, False
        try:
            yield
        finally:
            self._counts = counted

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Takes back all that a refused command did, except its draws."""
        take_back = self._mark()
        try:
            yield
        except (Refusal, Unforeseeable):
            take_back()
            raise

    @contextmanager
    def previewing(self) -> Iterator[None]:
        """Whatever is played within is thrown away."""
        take_back, before = self._mark(), self.context.preview
        self.context.preview = True
        try:
            yield
        finally:
            self.context.preview = before
            take_back()

    def go_back(self, kept: int, undone: list[int]) -> None:
        """Folds the log again without some entries, all of which are after `kept`."""
        self.journal.take_back(kept, undone)
        self.position = self.history.fold(self.history.checkpoint(), filing_after=kept)
        self._snapshot = Snapshot.of(self.position, self.journal.seq)

    def set_clocks(self, restart: Iterable[str] = ()) -> None:
        """Starts a clock for each new deadline, and stops those of deadlines that are gone."""
        deadlines = {deadline.key: deadline for deadline in self.deadlines()}
        running = self.table.clocks.keys() - set(restart)
        since = max(self.now, self.table.start)
        started = {
            key: Clock(since=since, move=self.journal.move, turn=deadline.turn)
            for key, deadline in deadlines.items()
            if key not in running
        }
        stopped = {key: c for key, c in self.table.clocks.items() if key not in deadlines}
        took_turn = self.journal.sender and any(clock.turn for clock in stopped.values())
        with self.bookkeeping():
            if started or stopped:
                self.record(ClocksSet(started=started, stopped=list(stopped)))
            if took_turn and self.table.missed_turns:
                self.record(TurnsMissed(by=[]))

    def finish_move(self) -> None:
        if self.journal.entries:
            self._skip_those_away()
        changed = [
            entry.event
            for entry in self.journal.entries
            if entry.changes or not self.journal.sender
        ]
        if own := [event for event in changed if not isinstance(event, TableEvent)]:
            self.run(self.game.after_move(self.state, own, self.context))
        if self.journal.entries:
            self.set_clocks(restart=self._cut_short())

    def take_stock(self) -> None:
        if self.over:
            return
        before = self.journal.seq
        with self.bookkeeping():
            self.run(self.game.at_leisure(self.state, self.context))
        if self.journal.seq > before:
            self.set_clocks()

    def close(self, wake_at_once: bool = False) -> None:
        """Makes ready all that the move will write, so that the commit itself is brief."""
        journal, seq = self.journal, self.journal.seq
        wake_at = self._wake_at()
        if wake_at and wake_at_once:
            wake_at = min(wake_at, self.now)
        columns: dict[str, Any] = {"wake_at": wake_at, "digested": self.digested}
        if self.spooled:
            columns["spooled"] = self.spooled
        self.store.write(journal.write)
        outdated = (self.row.state_seq, self.row.state_version) != (seq, self.game.state_version)
        if outdated or journal.kept < self.row.seq:
            state = Snapshot.of(self.position, seq).columns()
            columns |= {"seq": seq, "number": journal.number, "over": self.over}
            columns |= {"state_seq": seq, **state}
            if seq // CHECKPOINT_EVERY > self.row.seq // CHECKPOINT_EVERY:
                point = CheckpointRow(game=self.name, seq=seq, **state)
                self.store.write(log.add_checkpoint, point)
        self.store.write(games.save, self.name, revision=self.row.revision + 1, **columns)

    def _mark(self) -> Callable[[], None]:
        """A way back to this moment."""
        entries, writes = len(self.journal.entries), len(self.store)
        answers, notices = len(self.answers), len(self.notices)

        def take_back() -> None:
            del self.answers[answers:], self.notices[notices:]
            self.store.cut(writes)
            if dropped := self.journal.cut(entries):
                self.position = self.history.fold(self._snapshot)
            self.run(entry.event for entry in dropped if isinstance(entry.event, Drew))

        return take_back

    def _cut_short(self) -> list[str]:
        """The waits that this move has shortened into the past, which would leave no chance."""
        if self.deadlines() == self._awaited_before:
            return []
        before = {deadline.key: deadline.minutes for deadline in self._awaited_before}
        return [
            deadline.key
            for deadline in self.owed()
            if deadline.minutes < before.get(deadline.key, 0)
            if (due := self.due(deadline)) and due <= self.now
        ]

    def _skip_those_away(self) -> None:
        """One round of turns at most, and none if there is nobody left to keep waiting."""
        wishes = self.table.preferences.items()
        away = {name for name, wish in wishes if wish.skip and wish.skips(self.context.today)}
        all_away = bool(away) and away.issuperset(self.game.players(self.state))
        standing = {deadline.key for deadline in self.owed()} if away else set()
        asked: set[tuple[str, str]] = set()
        while away and not self.table.paused:
            # Of the deadlines that skipping itself brings about, each person is skipped in one.
            waits = (
                (deadline, name, which)
                for deadline in self.owed()
                for name in deadline.who
                if name in away and not (deadline.turn and all_away)
                if (which := (deadline.key if deadline.key in standing else "", name)) not in asked
            )
            if not (wait := next(waits, None)):
                return
            deadline, name, which = wait
            asked.add(which)
            self.set_clocks()
            self.run(self.game.skip(self.state, deadline, name, self.context))

    def _wake_at(self) -> datetime | None:
        if self.over:
            return None
        clocks = self.clocks
        times = [clocks.times(deadline) for deadline in self.deadlines()]
        moments = [each.due for each in times] + [each.reminder for each in times]
        return min([clocks.next_digest(self.digested), *filter(None, moments)])
