"""The Scribe beside GNU Mailman 3, in one run with one driver. `make bench` runs this."""

import argparse
import itertools
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import fields
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.table import Table

from scribe.desk.rehearsal import Mail
from tests.bench.rig import Result, Sink, connect, drive
from tests.servers.loopback import free_port
from tests.table import address, letter, write_game_file

PLAYERS = [f"Player{number}" for number in range(1, 21)]
GAME = 'kind = "nomic"\nrules = "game-zero"\n[players]\n' + "\n".join(
    f"{p} = {{}}" for p in PLAYERS
)
FLOAT = "float propose Teatime\nThe wise Scribe shall take tea at four.\nend"
BURST, SINGLES = 300, 60
RUNNERS = "archive bounces command digest in nntp out pipeline rest retry task virgin"
LIST = "list@example.org"


def wire(raw):
    return raw.replace(b"\n", b"\r\n")


@contextmanager
def process(*command, log):
    with log.open("w") as output:
        running = subprocess.Popen(command, stdout=output, stderr=output, cwd=log.parent)
        try:
            yield running.pid
        finally:
            running.terminate()
            running.wait(60)


def scribe(folder, sink):
    """Twenty proposals are open, and all but one player votes on each, with their reply key."""
    port = free_port()
    (folder / "scribe.toml").write_text(
        f'address = "scribe@example.org"\n[listen]\nport = {port}\nprotocol = "lmtp"\n'
        f'[smtp]\nport = {sink.port}\nsecurity = "none"\nper_minute = 0\n'
    )
    command = [sys.executable, "-m", "scribe", "--home", str(folder)]
    subprocess.run(
        [*command, "new", write_game_file(folder, GAME)], check=True, capture_output=True
    )
    welcomes = [Mail.delivered(raw) for _, raw in sink.arrivals]
    reply_to = {mail.to: mail.header("Reply-To") for mail in welcomes}

    def message(name, text):
        sender = address(name)
        to = reply_to[sender]
        return sender, to, wire(letter(sender, text, to=to, subject="Re: [zero] Welcome"))

    with process(*command, "serve", log=folder / "log") as pid:
        with connect(port) as client:
            for name in PLAYERS:
                client.sendmail(*message(name, FLOAT))
        sink.wait_for(len(welcomes) * (1 + len(PLAYERS)))
        votes = (
            message(name, f"vote {number} {('Yeah', 'Nay')[index % 2]}")
            for number in range(1, len(PLAYERS) + 1)
            for index, name in enumerate(PLAYERS[:-1])
        )
        return drive(port, sink, pid, votes, BURST, SINGLES, b"Your vote on Proposal")


@contextmanager
def mailing_list(folder, sink, environment, runners, members=(), mta=""):
    """Yields the port and process id of a Mailman with one list, and only these runners."""
    port, config, roster = free_port(), folder / "mailman.cfg", folder / "members"
    config.write_text(
        f"[mailman]\nlayout: bench\n[paths.bench]\nvar_dir: {folder}/var\n"
        f"[mta]\nincoming: mailman.mta.null.NullMTA\n{mta}\n"
        f"lmtp_port: {port}\nsmtp_host: 127.0.0.1\nsmtp_port: {sink.port}\n"
        + "".join(
            f"[runner.{name}]\n{'sleep_time: 0.01s' if name in runners else 'start: no'}\n"
            for name in RUNNERS.split()
        )
    )
    roster.write_text("\n".join(map(address, members)))
    run = partial(subprocess.run, check=True, capture_output=True, cwd=folder)
    command = [environment / "bin/mailman", "-C", config, "--run-as-root"]
    run([*command, "create", LIST])
    if members:
        run([*command, "addmembers", "--no-welcome-msg", roster, LIST])
    with process(environment / "bin/master", "-C", config, log=folder / "log") as pid:
        yield port, pid


def mailman(folder, sink, environment):
    to = "list-request@example.org"
    echoes = (
        (address(name), to, wire(letter(address(name), "echo vote", to=to, subject="")))
        for name in itertools.cycle(PLAYERS)
    )
    with mailing_list(folder, sink, environment, ("command", "virgin", "out")) as (port, pid):
        return drive(port, sink, pid, echoes, BURST, SINGLES, b"echo vote")


def measure(contender, *more):
    with tempfile.TemporaryDirectory() as folder, Sink() as sink:
        result = contender(Path(folder), sink, *more)
    print(contender.__name__, result, file=sys.stderr)
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--mailman", type=Path, help="its virtual environment; without it, only ours"
    )
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    ours, theirs = [], []
    for _ in range(options.rounds):
        ours.append(measure(scribe))
        if options.mailman:
            theirs.append(measure(mailman, options.mailman.resolve()))
    table = Table("Median of the rounds", "Scribe", "Mailman", "Ratio", "Target")
    for field, target in zip(fields(Result), ["≥ 2", "≤ 0.3", "≤ 0.35", ""], strict=True):
        us, them = (
            statistics.median([getattr(result, field.name) for result in results] or [0])
            for results in (ours, theirs)
        )
        table.add_row(
            field.name, f"{us:.1f}", f"{them:.1f}", f"{us / them:.2f}" if them else "", target
        )
    Console().print(table)


if __name__ == "__main__":
    main()
