"""Works through the inbox: sorts each new message, then plays each game's in order of arrival."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from sqlalchemy import Connection

from scribe.desk.desk import Desk
from scribe.desk.incoming.bounced import take_back
from scribe.desk.incoming.letters import Letters, is_large
from scribe.desk.incoming.reception import Reception
from scribe.desk.incoming.routing import Sorted, sort
from scribe.desk.incoming.sorting import ROUND_SECONDS, Sorting
from scribe.desk.lobby.lobby import Lobby
from scribe.desk.outgoing import fault_reports, gameless
from scribe.desk.receipts import Outcome, Receipt
from scribe.desk.record.sitting import Sitting
from scribe.desk.settings import Unplayable
from scribe.game import Answer
from scribe.game.dice import sha256
from scribe.mail.letter import Bounce, Letter
from scribe.mail.vouching import Resolver
from scribe.store import inbox
from scribe.store.errors import OUTAGES
from scribe.store.inbox import Queued, Status
from scribe.store.tables import InboxRow

log = logging.getLogger(__name__)

STRIKES = 3
SHARE_SECONDS = 0.1
"""How long one game may keep the desk before every other has had its turn."""
MOST_BOUNCED = 20

Routed = dict[int, dict[str, Any]]
"""The columns of messages that have found their game, and are yet to be filed."""


class Clerk:
    def __init__(self, desk: Desk, resolver: Resolver | None = None) -> None:
        self.desk = desk
        self.store = desk.store
        self.resolver = resolver
        self.lobby = Lobby(desk)
        self.stopping = threading.Event()
        self._sorting = Sorting(desk.store, desk.settings)
        self.letters = Letters(desk.settings.limits, lambda job: desk.workshop.wait_for(job))
        self._struck: set[int] = set()
        with self.store.read() as db:
            self._inherited = inbox.last_id(db)

    def work(
        self, each: Callable[[Receipt], object] = id, in_burst: Callable[[], object] = tuple
    ) -> None:
        """Deals with all the mail that can be dealt with now, passing each receipt to `each`.

        `in_burst` is called before turning to mail that came in while other mail was played.
        """
        taken: set[str] = set()
        spent: defaultdict[str, float] = defaultdict(float)
        self.lobby.open_ready()
        unsorted, played, slow = True, False, False
        if alone := self._alone():
            unsorted, played = self._take_alone(alone, each), True
        self._end_delays()
        while not self.stopping.is_set():
            served = {game for game, seconds in spent.items() if seconds > SHARE_SECONDS}
            with self.store.read() as db:
                busy = taken | served | self._busy()
                queued = self._next(db, busy)
                new = self._sorting.oldest(db) if unsorted and not queued else []
            if queued:
                played, began = True, time.monotonic()
                if not self._attempt(queued.id, partial(self._play, queued, each)):
                    taken.add(queued.game)
                spent[queued.game] += time.monotonic() - began
            elif new:
                if played and not (served or slow):
                    in_burst()
                began = time.monotonic()
                unsorted = self._sort_all(new)
                # Quick sorting soon ends, but slow sorting must not keep anyone from a next turn.
                if slow := time.monotonic() - began > ROUND_SECONDS:
                    spent.clear()
            elif served:
                spent.clear()
            else:
                return

    def slow_jobs(self, seconds: float) -> int:
        """How many threads have been so long at one move, or at sorting one message."""
        hands = (self.desk.in_hand, self._sorting.in_hand)
        return sum(len(each.longer_than(seconds)) for each in hands)

    def _busy(self) -> set[str]:
        return self.desk.workshop.busy() | self.desk.in_hand.longer_than(0)

    def _alone(self) -> int | None:
        if self.stopping.is_set() or self._busy():
            return None
        with self.store.read() as db:
            return inbox.alone(db, self.desk.clock())

    def _next(self, db: Connection, busy: set[str]) -> Queued | None:
        # A message is marked as overtaken before those behind it are filed, so this is asked last.
        while queued := inbox.next_waiting(db, self.desk.clock(), busy):
            if not self._sorting.holds_up(db, queued):
                break
            busy = busy | {queued.game}
        return queued

    def _end_delays(self) -> None:
        now = self.desk.clock()
        with self.store.read() as db:
            ripe = inbox.any_ripe(db, now)
        if ripe:
            with self.store.write(durable=False) as db:
                inbox.end_delays(db, now)

    def _attempt(self, which: int, step: Callable[[], bool]) -> bool:
        """Counts the crashes that a message causes. False if it must be left for now."""
        if which > self._inherited:
            return self._counting_faults(which, step)
        # It was here before we started, and may be what ended the last process. Such a crash
        # can't be counted afterwards, so it is counted first, by one process at a time.
        with self.store.exclusive("inherited") as ours:
            if ours and which not in self._struck:
                if self._strike(which) > STRIKES:
                    return self._set_aside(which)
                self._struck.add(which)
            done = ours and self._counting_faults(which, step)
            if ours and not done:
                # It waits for slow work or for another process, and has crashed nothing.
                with self.store.write(durable=False) as db:
                    inbox.pardon(db, which)
                self._struck.discard(which)
            return done

    def _counting_faults(self, which: int, step: Callable[[], bool]) -> bool:
        try:
            done = step()
        except OUTAGES:
            raise
        except Exception as error:
            self.desk.on_fault(error)
            return self._strike(which) < STRIKES or self._set_aside(which)
        if done:
            self._struck.discard(which)
        return done

    def _strike(self, which: int) -> int:
        with self.store.write(durable=False) as db:
            return inbox.strike(db, which)

    def _set_aside(self, which: int) -> bool:
        with self.store.write() as db:
            row = inbox.get(db, which)
            if row.status not in (Status.NEW, Status.WAITING):
                return True
            inbox.save(db, which, status=Status.ASIDE.value, note="it crashed the service")
        log.error("A message is set aside", extra={"inbox": which, "game": row.game})
        if row.game:
            self.desk.try_to(row.game, lambda sitting: fault_reports.report_set_aside(sitting, row))
        return True

    def _take_alone(self, which: int, each: Callable[[Receipt], object]) -> bool:
        """A message that comes by itself is filed in its move's transaction, which spares one."""
        routed: Routed = {}

        def play() -> bool:
            columns, played = routed[which], False
            try:
                with self.store.read() as db:
                    queued = inbox.unless_preceded(db, which, columns["game"])
                played = bool(queued and self._play(queued, each, columns))
            finally:
                if not played:
                    self._file(routed)
            return True

        done = self._sort_each([which], routed)
        return self._attempt(which, play) if routed else done

    def _sort_all(self, new: list[int]) -> bool:
        routed: Routed = {}
        try:
            return self._sort_each(new, routed)
        finally:
            self._file(routed)

    def _sort_each(self, new: list[int], routed: Routed) -> bool:
        """False if the rest must be left for now."""
        return self._sorting.round(
            new, lambda which: self._attempt(which, partial(self._sort, which, routed))
        )

    def _file(self, routed: Routed) -> None:
        with self.store.write(durable=False) as db:
            for which, columns in routed.items():
                inbox.save_if_new(db, which, **columns)

    def _sort(self, which: int, routed: Routed) -> bool:
        with self.store.read() as db:
            row = inbox.get(db, which)
        if row.status != Status.NEW:
            return True
        settings, now = self.desk.settings, self.desk.clock()
        letter = self.letters.of(row)
        place = sort(self.store, settings, row, letter, now, self.resolver)
        if place.unnamed and self.lobby.take(row, letter, place, self.resolver):
            return True
        if letter.bounce and place.status is Status.IGNORED:
            self._follow_up(letter.bounce)
        columns = {"game": place.game, "person": place.person, "proof": place.proof}
        columns |= {"note": place.note, **inbox.filed(row, place.status)}
        # An inherited message has been struck, and must be cleared before another can crash us.
        # A large one is filed before another thread can take it up again.
        if place.status is Status.WAITING and which > self._inherited and not is_large(row):
            routed[which] = columns
        else:
            with self.store.write(durable=False) as db:
                if inbox.save_if_new(db, which, **columns) and place.choices:
                    self._ask_which_game(db, row, letter, place)
        if place.status is Status.IGNORED:
            log.info("Ignored a message", extra={"inbox": which, "why": place.note})
            self.desk.on_commit()
        else:
            self.letters.keep(row, letter)
        return True

    def _follow_up(self, bounce: Bounce) -> None:
        with self.store.write() as db:
            mail = take_back(db, bounce, self.desk.clock())
        if mail is None:
            for address in bounce.recipients[:MOST_BOUNCED]:
                self.desk.report_bounce(address, "")
        elif mail.game:
            facts = (mail.address, mail.why, mail.again)
            self.desk.try_to(mail.game, lambda at: fault_reports.report_bounce(at, *facts))
        elif not mail.again:
            self.lobby.report_bounce(mail.address, mail.why)

    def _ask_which_game(self, db: Connection, row: InboxRow, letter: Letter, place: Sorted) -> None:
        """Its sender is unproven, so the answer holds no key, and there is at most one an hour."""
        now = self.desk.clock()
        fingerprint = sha256(f"{letter.sender} {now:%F %H}")
        if inbox.twins(db, row.id, fingerprint):
            return
        inbox.save(db, row.id, fingerprint=fingerprint)
        parts = [Answer("desk/which_game.j2", {"choices": place.choices})]
        subject, stationery = "Which game was that for?", self.desk.stationery
        gameless.queue(db, stationery, letter.sender, subject, parts, now, letter.message_id)

    def _play(
        self,
        queued: Queued,
        each: Callable[[Receipt], object],
        unfiled: dict[str, Any] | None = None,
    ) -> bool:
        if queued.wake_at and queued.wake_at <= queued.received:
            self.desk.keep_time(queued.game)
        letter: Letter | None = None

        def act(sitting: Sitting) -> Outcome | None:
            nonlocal letter
            row = sitting.store.read(inbox.get, queued.id)
            if unfiled and row.status == Status.NEW:
                row = row.model_copy(update=unfiled)
            if row.status != Status.WAITING:
                return None
            letter = letter or self.letters.of(row)
            return Reception(sitting, row, letter, self.desk.stationery).receive()

        try:
            outcome = self.desk.sit(queued.game, act, wait=False, hurried=queued.followed)
        except Unplayable as error:
            self.desk.shelve(queued.game, error)
            return False
        if outcome and outcome.receipt:
            log.info("Played a message", extra={"inbox": queued.id, "game": queued.game})
            each(outcome.receipt)
        return outcome is not None
