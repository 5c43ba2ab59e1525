"""One driver for both contenders: LMTP in, an aiosmtpd sink out, and a process tree's memory."""

import logging
import smtplib
import statistics
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from aiosmtpd.controller import Controller

from tests.servers.loopback import eventually, free_port

PATIENCE = 180


class Sink:
    """Notes when each mail arrives, and does nothing else with it."""

    def __init__(self):
        logging.getLogger("mail.log").setLevel(logging.ERROR)
        self.port = free_port()
        self.arrivals = []
        self.delivered = 0
        self._arrived = threading.Condition()
        self._server = Controller(self, "127.0.0.1", self.port, server_hostname="sink")

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()

    async def handle_DATA(self, server, session, envelope):
        with self._arrived:
            self.arrivals.append((time.perf_counter(), envelope.content))
            self.delivered += len(envelope.rcpt_tos)
            self._arrived.notify()
        return "250 OK"

    def wait_for(self, count):
        with self._arrived:
            if not self._arrived.wait_for(lambda: len(self.arrivals) >= count, PATIENCE):
                raise TimeoutError(f"{len(self.arrivals)} of {count} mails came")
        return self.arrivals[count - 1][0]


@dataclass
class Result:
    per_second: float
    median_ms: float
    memory_mib: float
    idle_cpu_percent: float


def connect(port):
    def attempt():
        try:
            return smtplib.LMTP("127.0.0.1", port, local_hostname="driver")
        except OSError:
            return None

    found = []
    eventually(lambda: found.append(attempt()) or found[-1], PATIENCE)
    return found[-1]


def deliver(port, sender, recipient, file, copies):
    raw = file.read_bytes()
    with connect(port) as client:
        for number in range(copies):
            client.sendmail(sender, [recipient], raw.replace(b"-ID: <", b"-ID: <%d." % number, 1))


def drive(port, sink, pid, messages, burst, singles, expected):
    """`messages` yields (sender, recipient, raw). Each must bring one reply that has `expected`."""
    client, first = connect(port), len(sink.arrivals)

    def send(count):
        before, batch = len(sink.arrivals), [next(messages) for _ in range(count)]
        started = time.perf_counter()
        for sender, recipient, raw in batch:
            client.sendmail(sender, [recipient], raw)
        return sink.wait_for(before + count) - started

    send(5)
    waits = []
    for _ in range(singles):
        time.sleep(0.05)
        waits.append(send(1))
    seconds = send(burst)
    client.quit()
    time.sleep(1)  # For any work that was left until the burst had been answered.
    memory, used = _memory_mib(pid), cpu_seconds(pid)
    time.sleep(5)
    idle = (cpu_seconds(pid) - used) / 5
    replies = [raw.replace(b"=\r\n", b"") for _, raw in sink.arrivals[first:]]
    assert len(replies) == 5 + singles + burst and all(expected in raw for raw in replies)
    return Result(burst / seconds, 1000 * statistics.median(waits), memory, 100 * idle)


def _stats():
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            yield int(path.parent.name), path.read_text().rpartition(")")[2].split()
        except OSError:
            continue


def _family(pid):
    stats, family = dict(_stats()), {pid}
    while young := {child for child, stat in stats.items() if int(stat[1]) in family} - family:
        family |= young
    return {member: stats[member] for member in family}


def _memory_mib(pid):
    rollups = (Path(f"/proc/{member}/smaps_rollup").read_text() for member in _family(pid))
    return sum(int(text.partition("Pss:")[2].split()[0]) for text in rollups) / 1024


def cpu_seconds(pid):
    """With that of its children, living or dead."""
    return sum(sum(map(int, stat[11:15])) for stat in _family(pid).values()) / 100
