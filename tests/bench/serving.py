"""The running service: one game beside others at their worst, and a whole game beside Mailman."""

import argparse
import logging
import multiprocessing
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from pathlib import Path

from scribe.cli.home import Home
from scribe.cli.service import Service, tune_interpreter
from scribe.desk.starting.game_file import read_game_file
from scribe.store.backlog import backlog
from tests.bench.costs import TEATIME, Nowhere
from tests.bench.rig import PATIENCE, Sink, connect, cpu_seconds, deliver
from tests.bench.speed import GAME, LIST, PLAYERS, mailing_list, wire
from tests.bench.worst_mail import THREE, WORST
from tests.servers.loopback import eventually, free_port
from tests.table import address, letter, write_game_file

TURNS, TALKERS = 10, 3
SPAWN = multiprocessing.get_context("spawn")


def _serve(folder, ahead, stop):
    logging.disable(logging.WARNING)  # It would tell of each jump of the clock.
    home = Home(folder, lambda: datetime.now(UTC) + timedelta(seconds=ahead.value))
    with Service(home).running():
        tune_interpreter()
        stop.wait()


class Served:
    """The service in a process of its own, with a clock that can be put forward."""

    def __init__(self, folder, sink, game, others=()):
        self.sink, self.port, self.ahead = sink, free_port(), SPAWN.Value("d", 0)
        (folder / "scribe.toml").write_text(
            'address = "scribe@example.org"\ntrust = "from"\n[limits]\nper_sender_per_hour = 0\n'
            f'[listen]\nport = {self.port}\nprotocol = "lmtp"\n'
            f'[smtp]\nport = {sink.port}\nsecurity = "none"\nper_minute = 0\n'
        )
        self.home = Home(folder)
        self.home.carrier = Nowhere()
        games = {"zero": game} | {f"game{number}": other for number, other in enumerate(others)}
        files = {text: read_game_file(write_game_file(folder, text)) for text in {game, *others}}
        for name, text in games.items():
            self.home.desk.open(replace(files[text], name=name))
            self.home.courier.flush()

    @contextmanager
    def running(self):
        stop = SPAWN.Event()
        self.process = SPAWN.Process(target=_serve, args=(self.home.folder, self.ahead, stop))
        self.process.start()
        try:
            with connect(self.port) as self.client:
                yield self
        finally:
            stop.set()
            self.process.join()

    def post(self, name, text, game="zero"):
        """Returns the message's subject. A 451 raises."""
        to, subject = f"scribe+{game}@example.org", f"Message {time.perf_counter_ns()}"
        raw = letter(address(name), text, to=to, subject=subject, at=self.now())
        self.client.sendmail(address(name), [to], wire(raw))
        return subject.encode()

    def answer_to(self, subject, since):
        """When it arrived, if it has."""
        return next((at for at, raw in self.sink.arrivals[since:] if subject in raw), None)

    def waits(self, busy):
        """The seconds to each answer, of moves that are sent one by one while `busy()`."""
        waits, give_up = [], time.monotonic() + 5 * PATIENCE
        while not waits or busy():
            assert time.monotonic() < give_up
            since, started = len(self.sink.arrivals), time.perf_counter()
            subject = self.post("Ann", f"digest {('weekly', 'daily')[len(waits) % 2]}")
            while not (answered := self.answer_to(subject, since)):
                assert time.monotonic() < give_up
                time.sleep(0.01)
            waits.append(answered - started)
            time.sleep(0.1)
        return waits

    def now(self):
        return datetime.now(UTC) + timedelta(seconds=self.ahead.value)

    def go_to_digest_time(self):
        with self.home.desk.visit("zero") as sitting:
            due = sitting.clocks.next_digest(sitting.digested)
        self.ahead.value += (due - self.now()).total_seconds() + 1

    def has_work(self):
        with self.home.store.read() as db:
            waiting = backlog(db, self.now())
        assert not waiting.set_aside
        return waiting.unplayed or waiting.unsent

    def digests(self):
        return sum(b"List-Unsubscribe" in raw[:3000] for _, raw in self.sink.arrivals)


def beside_worst_mail(folder, sink, worst):
    """From when it begins to arrive until the last mail that it causes has gone."""
    sender, to = address("Bob"), "scribe+game0@example.org"
    mail = message_from_bytes(letter(sender, "", to=to, subject="Worst"), policy=policy.SMTP)
    mail.set_content(worst.text, subtype="html" if worst.html else "plain")
    if worst.attached:
        mail.add_attachment(bytes(worst.attached), "image", "png", filename="view.png")
    (mail_file := folder / "worst.eml").write_bytes(mail.as_bytes())
    with Served(folder, sink, THREE, [worst.game]).running() as served:
        for name, text in worst.after:
            served.post(name, text, "game0")
        eventually(lambda: not served.has_work(), PATIENCE)
        # Sending megabytes from this process would hold up its sink.
        with ProcessPoolExecutor(1, SPAWN) as apart:
            apart.submit(int).result()
            started, since = time.perf_counter(), len(sink.arrivals)
            sending = apart.submit(deliver, served.port, sender, to, mail_file, worst.copies)
            waits = served.waits(lambda: not sending.done() or served.has_work())
            sending.result()
        assert served.answer_to(b"\r\nTo: Bob <", since)
        return waits, time.perf_counter() - started


def beside_digests(folder, sink, games):
    with Served(folder, sink, THREE, [THREE] * games).running() as served:
        served.go_to_digest_time()
        eventually(served.digests, PATIENCE)
        return served.waits(lambda: served.digests() < games)


def whole_game(folder, sink):
    """A turn a day: a proposal, some talk, everyone's vote, the result and the digests."""
    with Served(folder, sink, GAME).running() as served:

        def play(name, text, mails):
            before = len(sink.arrivals)
            served.post(name, text)
            sink.wait_for(before + mails)

        play(PLAYERS[0], "status", 1)
        used, before = cpu_seconds(served.process.pid), sink.delivered
        for number, proposer in enumerate(PLAYERS[:TURNS], 1):
            play(proposer, TEATIME, len(PLAYERS))
            for name in PLAYERS[:TALKERS]:
                play(name, "say Four seems early for tea.", len(PLAYERS))
            digests = served.digests()
            served.go_to_digest_time()
            eventually(lambda had=digests: served.digests() >= had + len(PLAYERS), PATIENCE)
            for index, name in enumerate(PLAYERS):
                vote = f"vote {number} {('Yeah', 'Nay')[index % 2]}"
                play(name, vote, len(PLAYERS) if name == PLAYERS[-1] else 1)
        return (sink.delivered - before) / (cpu_seconds(served.process.pid) - used)


def list_postings(folder, sink, environment, mta):
    runners = ("in", "pipeline", "virgin", "out")
    with mailing_list(folder, sink, environment, runners, PLAYERS, mta) as (port, pid):

        def post(names):
            wanted = sink.delivered + len(names) * len(PLAYERS)
            with connect(port) as client:
                for sender in map(address, names):
                    raw = letter(sender, "Four seems early for tea.", to=LIST, subject="Tea")
                    client.sendmail(sender, [LIST], wire(raw))
            eventually(lambda: sink.delivered >= wanted, PATIENCE)

        post(PLAYERS[:2])
        used, before = cpu_seconds(pid), sink.delivered
        post(PLAYERS * 3)
        return (sink.delivered - before) / (cpu_seconds(pid) - used)


def measure(job, *more):
    with tempfile.TemporaryDirectory() as folder, Sink() as sink:
        return job(Path(folder), sink, *more)


def report(what, waits):
    print(f"{what}: the slowest of {len(waits)} took {max(waits):.2f} s (target 1 s)", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mailman", type=Path, help="its virtual environment")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--only", default="", help="just the worst mail whose name has these words")
    options = parser.parse_args()
    for what in (each for each in WORST if options.only in each):
        waits, seconds = measure(beside_worst_mail, WORST[what])
        report(f"Moves beside another game's {what}, which took {seconds:.0f} s", waits)
    if options.only:
        return
    report(f"Moves beside {options.games:,} games' digests", measure(beside_digests, options.games))
    print(f"A whole game: {measure(whole_game):.0f} mails a processor second", flush=True)
    ways = {"one mail for each member": "verp_delivery_interval: 1", "one for them all": ""}
    for way, mta in ways.items() if options.mailman else ():
        rate = measure(list_postings, options.mailman.resolve(), mta)
        print(f"Mailman's postings, {way}: {rate:.0f} mails a processor second", flush=True)


if __name__ == "__main__":
    main()
