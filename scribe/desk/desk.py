"""The desk itself: each thing that happens to a game is one transaction here."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import Connection

from scribe.desk.catalogue import game_of
from scribe.desk.display.templates import Renderer, Scene
from scribe.desk.incoming import playing
from scribe.desk.outgoing import fault_reports, gameless, spooling
from scribe.desk.outgoing.draft import Stationery
from scribe.desk.outgoing.mails import Post
from scribe.desk.receipts import Outcome, Receipt
from scribe.desk.record import reply_keys
from scribe.desk.record.events import Typed
from scribe.desk.record.in_hand import InHand
from scribe.desk.record.position import Bookmarks, Position
from scribe.desk.record.sitting import Sender, Sitting
from scribe.desk.record.slow_work import Unworked, Workshop
from scribe.desk.record.table import Table
from scribe.desk.settings import DeskError, DeskSettings, Unplayable
from scribe.desk.starting import open_game
from scribe.desk.starting.game_file import GameFile, read_game_file
from scribe.desk.timekeeping.deadlines import keep_time
from scribe.desk.timekeeping.downtime import Watch, keep_watch
from scribe.game import Answer, Refusal, listed, nearest, pick
from scribe.game.parsing import own_lines
from scribe.mail.addresses import canonical
from scribe.store import games, inbox, marks, spool
from scribe.store.database import Store
from scribe.store.errors import OUTAGES
from scribe.store.tables import GameRow

log = logging.getLogger(__name__)

STUCK = "stuck "
RETRY_STUCK = timedelta(minutes=10)
MOST_DEADLINES_AT_ONCE = 200
REBUILD_TRIES = 3

Act = Callable[[Sitting], Outcome | None]


def system_clock() -> datetime:
    return datetime.now(UTC)


def log_fault(error: Exception) -> None:
    log.error("A fault at the desk", exc_info=error)


class Desk:
    def __init__(
        self,
        store: Store,
        settings: DeskSettings,
        clock: Callable[[], datetime] = system_clock,
        workshop: Workshop | None = None,
        on_fault: Callable[[Exception], None] = log_fault,
    ) -> None:
        self.store = store
        self.settings = settings
        self.clock = clock
        self.workshop = workshop or Workshop()
        self.on_fault = on_fault
        self.renderer = Renderer(settings.templates)
        self.stationery = Stationery(settings, self.renderer)
        self.in_hand: InHand[str] = InHand()
        self._bookmarks = Bookmarks()
        self.on_commit: Callable[[], object] = tuple
        """Called after each move, when there may be mail to send."""
        self.let_answer_go: Callable[[], object] = tuple
        """Called between a move and the work that its game left until it was answered."""

    def open(self, file: GameFile | Path, tell: Callable[[str], object] = str) -> str:
        """Starts a game and returns its name, or raises SetupError and changes nothing.

        `tell` is given whatever the game says of its file.
        """
        read = read_game_file(file) if isinstance(file, Path) else file
        row = open_game.blank_row(read, self.clock())
        said: list[str] = []

        def act(sitting: Sitting) -> None:
            open_game.open_game(sitting, read)
            said[:] = sitting.said

        self.sit(read.name, act, new=(row, read))
        for sentence in said:
            tell(sentence)
        keep_watch(self.store, self.settings, self.clock())
        return read.name

    def receive(
        self, raw: bytes, envelope: Sequence[str] = (), meanwhile: Callable[[bytes], object] = id
    ) -> None:
        """Once this returns, the message can't be lost. `meanwhile` gets it before the commit."""
        arrived = self.clock()  # Waiting for a busy database must not make a move late.
        with self.store.write() as db:
            inbox.add(db, raw, envelope, arrived)
            meanwhile(raw)

    def type_in(self, game: str, name: str, text: str) -> tuple[Receipt, str]:
        """Plays commands from the host's terminal. Returns their receipt, and that in words."""
        printed: list[tuple[Receipt, str]] = []

        def act(sitting: Sitting) -> Outcome:
            try:
                sender = pick(name, sitting.people, "person")
            except Refusal as refusal:
                raise DeskError(str(refusal)) from None
            sitting.hear_from(Sender(sender, sitting.now, sitting.now))
            message = playing.Message(sender, own_lines(reply_keys.scrubbed(text)))
            receipt = playing.play(sitting, message, self.settings.commands_per_message)
            if any(entry.public for entry in sitting.journal.entries):
                sitting.record(Typed(by=sender))
            parts = [Answer("desk/receipt.j2", {"receipt": receipt}), *sitting.answers]
            scene = Scene.of(sitting, "terminal", sender)
            printed.append((receipt, self.renderer.render("text", scene, parts)))
            # The person hears of a move made in their name, but not of a mere look.
            receipt.silent = not sitting.journal.entries and not sitting.notices
            return Outcome(receipt)

        self.sit(self.find(game), act)
        return printed[-1]

    def find(self, game: str) -> str:
        with self.store.read() as db:
            if games.exists(db, game.lower()):
                return game.lower()
            known = games.names(db)
        guess = nearest(game, known)
        advice = f'Did you mean "{guess}"?' if guess else f"There are: {listed(known[:20])}."
        raise DeskError(
            f'There is no game called "{game}". '
            + (advice if known else "Start one with `scribe new GAME.toml`.")
        )

    @contextmanager
    def visit(self, game: str) -> Iterator[Sitting]:
        """The game as it is at one moment, to read."""
        name = self.find(game)
        with self.store.snapshot() as db:
            row = games.get(db, name)
            assert row
            yield Sitting(db, row, self.clock(), self.settings.address)

    def rebuild(self, game: str) -> None:
        """Makes the saved state and the archive again, from the log alone."""
        name = self.find(game)
        for _ in range(REBUILD_TRIES):  # A long log takes seconds to fold, so others may write.
            with self.store.snapshot() as db:
                sitting = self._rebuilt(db, name)
            with self.store.write() as db:
                if games.lock(db, name) == sitting.row.revision:
                    sitting.store.commit(db)
                    return
        with self.store.write() as db:
            games.lock(db, name)
            self._rebuilt(db, name).store.commit(db)

    def _rebuilt(self, db: Connection, name: str) -> Sitting:
        row = games.get(db, name)
        assert row
        blank = Position.blank(game_of(row.kind))
        sitting = Sitting(db, row, self.clock(), self.settings.address, position=blank)
        sitting.go_back(0, [])
        sitting.close()
        return sitting

    def sit(
        self,
        game: str,
        act: Act,
        wait: bool = True,
        new: tuple[GameRow, GameFile] | None = None,
        hurried: bool = False,
    ) -> Outcome | None:
        """One transaction: the events, the state and the mail commit together or not at all.

        Returns None if another has the game and `wait` is false, or if the game now waits for
        slow work. It is `hurried` if more of the game's mail waits behind this.
        """
        with self.in_hand.taking(game, wait) as ours:
            while ours and game not in self.workshop.busy():
                try:
                    outcome = self._sit(game, act, wait, new, hurried)
                except Unworked as wanted:
                    self.workshop.begin(game, wanted)
                    continue
                except Exception:
                    self.workshop.forget(game)
                    raise
                if outcome:
                    self.workshop.forget(game)
                    self.on_commit()
                if outcome and outcome.sequel:
                    self.let_answer_go()
                    with suppress(*OUTAGES):  # The move stands, and the next tick takes stock.
                        self._sit(game, Sitting.take_stock, wait)
                return outcome
        return None

    def _sit(
        self,
        game: str,
        act: Act,
        wait: bool = True,
        new: tuple[GameRow, GameFile] | None = None,
        hurried: bool = False,
    ) -> Outcome | None:
        """Decides with no lock held, and decides again if another process has moved meanwhile."""
        while True:
            with self.store.read() as db:
                if new:
                    open_game.check_fits(db, new[1], self.settings)
                elif not wait and not games.claim(db, game):
                    return None
                if (row := new[0] if new else games.get(db, game)) is None:
                    return None
                if row.spooled:
                    spooling.unspool(self.store, game, row.spooled)
                    continue
                worked, position = self.workshop.results(game), self._bookmarks.take(row)
                address, most = self.settings.address, self.settings.starting.invitations_per_day
                sitting = Sitting(db, row, self.clock(), address, worked, position, most)
                with spooling.clearing_up(self.store, sitting):
                    outcome = self._decide(sitting, act, hurried)
                    with self.store.write() as writing:
                        if new:
                            open_game.check_fits(writing, new[1], self.settings)
                            games.add(writing, row)
                        revision = games.lock(writing, game, wait=wait)
                        if revision == row.revision:
                            sitting.store.commit(writing)
            if revision is None:
                return None
            if revision == row.revision:
                self._bookmarks.put(game, revision + 1, sitting.position)
                return outcome

    def _decide(self, sitting: Sitting, act: Act, hurried: bool) -> Outcome:
        outcome = act(sitting) or Outcome()
        sequel = not hurried and sitting.game.waits_for_answer(sitting.state)
        if not hurried and not sequel:
            sitting.take_stock()
        reply_keys.follow_roster(sitting)
        receipt = None if outcome.receipt and outcome.receipt.silent else outcome.receipt
        if receipt or sitting.notices:
            post = Post(self.stationery, sitting, receipt, outcome.origin)
            spooling.queue(self.store, sitting, post.mails())
        # Should the mail behind never be played, the next tick takes stock.
        sitting.close(wake_at_once=hurried or sequel)
        return replace(outcome, sequel=sequel)

    def keep_time(self, game: str | None = None, between: Callable[[], object] = tuple) -> None:
        """Fires whatever is due, in one game or in all. `between` is called after each game."""
        watch = keep_watch(self.store, self.settings, self.clock())
        with self.store.read() as db:
            due = [game] if game else spool.games_waiting(db) + games.due(db, self.clock())
        for name in dict.fromkeys(due):
            try:
                self._keep_time(name, watch)
            except OUTAGES:
                raise
            except Unplayable as error:
                self.shelve(name, error)
            except Exception as error:
                self.on_fault(error)
                if self._put_off(name):
                    self.try_to(name, fault_reports.report_stuck_clock)
                    self._put_off(name)
            between()

    def _keep_time(self, game: str, watch: Watch) -> None:
        more = False

        def act(sitting: Sitting) -> None:
            nonlocal more
            more = keep_time(sitting, watch)
            sitting.store.write(marks.drop, STUCK + game)

        for _ in range(MOST_DEADLINES_AT_ONCE):
            if not (self.sit(game, act, wait=False) and more):
                return

    def _put_off(self, game: str) -> bool:
        """Keeps a game that fails us from doing so on every tick. True if that is news."""
        with self.store.write() as db:
            first_time = marks.get(db, STUCK + game) is None
            marks.put(db, STUCK + game, self.clock())
            games.save(db, game, wake_at=self.clock() + RETRY_STUCK)
        return first_time

    def shelve(self, game: str, error: Unplayable) -> None:
        """Leaves a game that can't be opened as it is, with its mail, and tells its referee."""
        if not self._put_off(game):
            return
        log.error("A game can't be opened", extra={"game": game, "error": str(error)})
        news = (
            f"I can't open the game {game} just now. Its mail is kept, and will be played in order "
            f"when I can. Please tell whoever runs the service: “{error}”"
        )
        with self.store.write() as db:
            table = Table.model_validate_json(games.table_state(db, game) or "{}")
            parts, subject = [Answer("desk/alert.j2", {"news": news})], f"[{game}] Play is held up"
            address = table.people[table.referee][0]
            gameless.queue(db, self.stationery, address, subject, parts, self.clock())
        self.on_commit()

    def try_to(self, game: str, act: Act) -> None:
        """For reports, which must not hold up play if they fail too."""
        try:
            with self.in_hand.taking(game, wait=True):
                self._sit(game, act)
        except OUTAGES:
            raise
        except Exception as error:
            self.on_fault(error)
        self.on_commit()

    def report_bounce(self, address: str, why: str) -> None:
        with self.store.read() as db:
            known = games.played_by(db, canonical(address))
        for game in (name for name, over in known if not over):
            self.try_to(
                game, lambda sitting: fault_reports.report_bounce(sitting, address.lower(), why)
            )

    def next_wake(self) -> datetime | None:
        with self.store.read() as db:
            return games.next_wake(db, self.clock())

    def warm_up(self) -> None:
        """Does now what would slow the first move: a crash during one counts against its mail."""
        with self.store.read() as db:
            kinds = games.kinds(db)
        self.renderer.compile(["kit", "desk", *kinds])
        for kind in kinds:
            with suppress(Unplayable):
                game_of(kind).warm_up()
