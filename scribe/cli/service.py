"""`scribe serve`: the poller, the listener, the scheduler and the courier around one desk."""

import gc
import logging
import secrets
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

from apscheduler.schedulers.background import BackgroundScheduler

from scribe.cli.home import Home
from scribe.cli.queues import Inbox, Tokens
from scribe.cli.workers import Workers
from scribe.desk.inbox_worker import Clerk
from scribe.desk.record.slow_work import Workshop
from scribe.desk.settings import DeskError
from scribe.desk.site import Site
from scribe.desk.timekeeping import downtime
from scribe.store import marks
from scribe.store.errors import OUTAGES, outage
from scribe.transport.listener import Listener
from scribe.transport.settings import ListenSettings

log = logging.getLogger(__name__)

POLLER = "poller"
# Other processes change the database without telling us, and the system's clock may jump.
LOOK_EVERY = 5.0
BURST_GAP, LONGEST_BURST = 0.015, 0.5
SLOW_SECONDS, MOST_RELIEVING = 0.1, 4
"""While a move or a sorting takes longer than this, another thread sees to the other games."""
HEAD_START = 0.02
"""The longest that the desk stands aside for the courier, since they share one interpreter."""
PUBLISH_EVERY = 10.0
TIDY_EVERY = 3600.0
QUICK_RESTART = 1.5 * downtime.HEARTBEAT
LONGEST_RETRY = timedelta(minutes=75)  # Postfix waits up to 4,000 seconds, and looks every 300.


class Service:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.desk = home.desk
        self.clerk = Clerk(self.desk)
        self.port: int | None = None
        self.ended = threading.Event()
        self.broken = False
        """A thread has ended that should not have, and only a new process can be trusted."""
        self._woken = threading.Event()
        self._arrived = threading.Event()
        self._working = threading.Event()
        self._stopping = self.clerk.stopping
        # A digest or a reminder should follow the mail that waits in the mailbox.
        self._next_look = time.monotonic() + LOOK_EVERY if home.config.imap else 0.0
        self._heartbeat = downtime.Heartbeat(home.store, _retries(home.config.listen), home.clock)
        self._relieving: list[Future[None]] = []
        self._alarm: datetime | None = None
        # APScheduler's default drops a job that is over a second late.
        defaults = {"misfire_grace_time": None, "coalesce": True}
        self._scheduler = BackgroundScheduler(timezone=UTC, job_defaults=defaults)

    @contextmanager
    def running(self) -> Iterator[None]:
        config, courier = self.home.config, self.home.courier
        with ExitStack() as stack:
            stack.enter_context(self._alone())
            for file in self.home.exposed():
                log.warning("Other users can read secrets: chmod 600", extra={"file": str(file)})
            self.desk.warm_up()
            self.desk.workshop = Workshop(workers := Workers(), self.look_now)
            self.desk.on_commit = courier.wake
            self.desk.let_answer_go = partial(courier.urge, HEAD_START)
            stack.callback(workers.shutdown)
            listener = None
            if config.listen:
                size = config.limits.message_bytes
                listener = Listener(config.listen, config.address, self._receive, size)
                listener.start()
                stack.callback(listener.stop)
                self.port = listener.port
            self._scheduler.start()
            stack.callback(self._scheduler.shutdown)
            stack.enter_context(self._thread("courier", courier.run, courier.stop))
            stack.enter_context(self._thread("desk", self._work, self._stop))
            relief = stack.enter_context(ThreadPoolExecutor(MOST_RELIEVING, "relief"))
            stack.enter_context(
                self._every(SLOW_SECONDS, "relieving", partial(self._relieve, relief))
            )
            stack.enter_context(self._every(TIDY_EVERY, "tidying", self.home.tidy))
            if wanted := config.publish:
                site = Site(self.desk, self.home.folder / wanted.folder, wanted.url)
                stack.enter_context(self._every(PUBLISH_EVERY, "publishing", site.publish))
            if config.imap:
                stack.enter_context(self._every(LOOK_EVERY, "polling", self._poll))
            if listener:
                # The door closes first.
                stack.callback(listener.stop)
            log.info("Serving", extra={"port": self.port, "imap": bool(config.imap)})
            yield
        log.info("Stopped")

    def look_now(self) -> None:
        """Has the desk see to its deadlines as well as its mail."""
        self._next_look = 0.0
        self._woken.set()

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """On PostgreSQL several may serve at once, but SQLite has no row locks to share by."""
        store = self.home.store
        if not store.file:
            yield
            return
        # `scribe health` holds the lock for an instant, and a process just killed a little longer.
        for _ in range(10):
            with store.exclusive("serve") as ours:
                if ours:
                    yield
                    return
            time.sleep(0.1)
        raise DeskError(f"Another `scribe serve` is using {store.file}. Stop that one first.")

    def _stop(self) -> None:
        self._stopping.set()
        self._woken.set()
        self._working.set()

    def _receive(self, raw: bytes, recipients: Sequence[str]) -> None:
        try:
            self.desk.receive(raw, recipients, self._read_if_idle)
        except Exception:
            self._heartbeat.missed_mail()
            raise
        finally:
            self._arrived.set()
            self._woken.set()

    def _read_if_idle(self, raw: bytes) -> None:
        if not self._working.is_set():
            self.clerk.letters.read_ahead(raw)

    def _work(self) -> None:
        while not self._stopping.is_set():
            self._woken.clear()
            self._working.set()
            try:
                self._see_to_games()
            except OUTAGES as error:
                self._heartbeat.missed_mail()
                log.error("The database can't be used", extra={"error": outage(error)})
                self._stopping.wait(1)
            except Exception as error:
                self.desk.on_fault(error)
                self._stopping.wait(LOOK_EVERY)
            else:
                self._working.clear()
                if not self._stopping.is_set():
                    self._woken.wait(self._next_look - time.monotonic())

    def _see_to_games(self) -> None:
        self._heartbeat.beat()
        self.clerk.work(in_burst=self._let_burst_in)
        if time.monotonic() >= self._next_look and not self._stopping.is_set():
            self._next_look = time.monotonic() + LOOK_EVERY
            self._keep_time()

    def _relieve(self, relief: Executor) -> None:
        """Adds a thread when all that are working are held up, each by one slow job."""
        done = [each for each in self._relieving if each.done()]
        self._relieving = [each for each in self._relieving if each not in done]
        slow = self.clerk.slow_jobs(SLOW_SECONDS)
        if len(self._relieving) < min(slow, MOST_RELIEVING):
            self._relieving.append(relief.submit(self._see_to_games))
        for each in done:
            each.result()
        if not self._relieving and not self._stopping.is_set():
            self._working.wait(LOOK_EVERY)

    def _play_what_came(self) -> None:
        """A move must not wait for every game's digest."""
        self._heartbeat.beat()
        if self._woken.is_set():
            self.clerk.work()

    def _let_burst_in(self) -> None:
        """Taking turns with the listener, message by message, costs a third more than waiting."""
        until = time.monotonic() + LONGEST_BURST
        self._arrived.clear()
        while self._arrived.wait(BURST_GAP) and time.monotonic() < until:
            self._arrived.clear()

    def _keep_time(self) -> None:
        self._heartbeat.beat()
        self.desk.keep_time(between=self._play_what_came)
        alarm = self.desk.next_wake()
        if alarm and alarm != self._alarm:
            self._alarm = alarm
            at = datetime.now(UTC) + (alarm - self.desk.clock())
            self._scheduler.add_job(
                self.look_now, "date", run_date=at, id="alarm", replace_existing=True
            )

    def _poll(self) -> None:
        """One process at a time reads the mailbox, and another takes over if it dies."""
        from scribe.transport.poller import Poller

        config, store = self.home.config, self.home.store
        assert config.imap
        with store.exclusive("poll") as ours:
            if not ours:
                return
            with store.write(durable=False) as db:
                marks.put(db, POLLER, name := secrets.token_hex(8))
            inbox = partial(
                Inbox, self.desk, self._woken.set, self.look_now, set_up=self.home.set_up
            )
            mailbox, junk, size = inbox(), inbox(junk=True), config.limits.message_bytes
            poller = Poller(config.imap, mailbox, Tokens(store), size, self.desk.clock, junk)
            with self._thread("imap", poller.run, poller.stop):
                # PostgreSQL drops a lock with its connection, and does not tell the holder.
                while not self._stopping.wait(LOOK_EVERY):
                    with store.read() as db:
                        if marks.get(db, POLLER) != name:
                            return

    @contextmanager
    def _every(self, seconds: float, name: str, chore: Callable[[], None]) -> Iterator[None]:
        """The scheduler's own intervals would stall for as long as the clock was set back."""

        def repeat() -> None:
            while not self._stopping.is_set():
                try:
                    chore()
                except OUTAGES as error:
                    log.error("The database can't be used", extra={"error": outage(error)})
                except OSError as error:
                    said = f"{error.filename}: {error.strerror}"
                    log.error("A file can't be written", extra={"in": name, "error": said})
                except Exception as error:
                    self.desk.on_fault(error)
                self._stopping.wait(seconds)

        with self._thread(name, repeat, self._stop):
            yield

    @contextmanager
    def _thread(
        self, name: str, run: Callable[[], None], stop: Callable[[], None]
    ) -> Iterator[None]:
        def guarded() -> None:
            try:
                run()
            except BaseException as error:
                log.critical("A thread has died", extra={"in": name}, exc_info=error)
                self.broken = True
                self.ended.set()

        thread = threading.Thread(target=guarded, name=name, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop()
            thread.join(timeout=30)


def _retries(listen: ListenSettings | None) -> downtime.Retries | None:
    if listen is None:
        return None
    least = timedelta(seconds=listen.retry_seconds)
    if "retry_seconds" in listen.model_fields_set:
        return downtime.Retries(least, least)
    forgiven = QUICK_RESTART if listen.protocol == "smtp" else timedelta()
    return downtime.Retries(least, LONGEST_RETRY, forgiven)


def tune_interpreter() -> None:
    """For a process that does nothing but serve, once it has started."""
    # What has been loaded by now stays for good, and the collector need not keep visiting it.
    gc.freeze()
    # A move waits this long after each query while another thread renders mail or reads English.
    sys.setswitchinterval(0.001)


def serve(home: Home) -> None:
    """Until SIGTERM or Ctrl-C. The move in hand is finished, and whatever waits is kept."""
    service = Service(home)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: service.ended.set())
    with service.running():
        tune_interpreter()
        service.ended.wait()
    if service.broken:
        raise DeskError("The service stopped after a fault of its own. Start it again.")
