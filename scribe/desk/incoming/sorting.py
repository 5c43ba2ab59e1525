"""The order of sorting. Mail that is slow to sort may be overtaken, but not in its own game."""

import time
from collections.abc import Callable, Iterator, Sequence

from sqlalchemy import Connection

from scribe.desk.incoming.routing import UNNAMED, likely_games
from scribe.desk.record.in_hand import InHand
from scribe.desk.settings import DeskSettings
from scribe.mail.reading import heading_of
from scribe.store import inbox
from scribe.store.database import Store

ROUND = 30
"""Ordinary messages, so many, take well under a round's time."""
ROUND_SECONDS = LOOKING_SECONDS = 0.1


class Sorting:
    def __init__(self, store: Store, settings: DeskSettings) -> None:
        self._store = store
        self._settings = settings
        self.in_hand: InHand[int] = InHand()
        self._overtaken: dict[int, list[str]] = {}
        """The games that each may be for. They wait until it is filed."""

    def oldest(self, db: Connection) -> list[int]:
        return inbox.new(db, ROUND)

    def round(self, new: Sequence[int], sort: Callable[[int], bool]) -> bool:
        """Sorts the oldest. False if the rest must be left for now.

        Once its time is up, each game has just one more message sorted, wherever that is in line.
        Mail that names no game is not passed over so, since it may open one, or belong to any.
        """
        until, looking, done = time.monotonic() + ROUND_SECONDS, LOOKING_SECONDS, False
        left: set[str] = set()  # The games whose other mail is left for another round.
        for which in self._line(new, left):
            if left:
                began, game = time.monotonic(), self._overtake(which)[0]
                looking -= time.monotonic() - began
                if looking < 0 or (game == UNNAMED and game in left):
                    break
                if game in left:
                    continue
            with self.in_hand.taking(which, wait=False) as ours:
                if ours and not (done := sort(which)):
                    break
            if not ours:
                left |= set(self._overtake(which)) - {UNNAMED}
            elif time.monotonic() > until and len(new) > 1:
                left.add(self._overtake(which)[0])
        return done

    def holds_up(self, db: Connection, queued: inbox.Queued) -> bool:
        """Whether a message that may be for the same game came earlier, and is not yet filed."""
        if not (overtaken := dict(self._overtaken)):
            return False
        unfiled = overtaken.keys() & inbox.new(db)
        for filed in overtaken.keys() - unfiled:
            self._overtaken.pop(filed, None)
        if any(which < queued.id and queued.game in overtaken[which] for which in unfiled):
            return True
        # A deadline waits for all the unsorted mail before it, and a late move must not get ahead.
        due = queued.wake_at
        return bool(unfiled and due and due <= queued.received and inbox.any_new(db, before=due))

    def _line(self, new: Sequence[int], left: set[str]) -> Iterator[int]:
        """Those behind the oldest are looked at only if some game's mail is being left."""
        yield from new
        if left and len(new) >= ROUND:
            with self._store.read() as db:
                behind = [which for which in inbox.new(db) if which > new[-1]]
            yield from behind

    def _overtake(self, which: int) -> list[str]:
        if not (games := self._overtaken.get(which)):
            with self._store.read() as db:
                row = inbox.get_start(db, which, self._settings.limits.header_bytes)
                heading = heading_of(row.raw, self._settings.limits)
                self._overtaken[which] = games = likely_games(db, self._settings, row, heading)
        return games
