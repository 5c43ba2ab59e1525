"""The host's commands that act on a game: `new`, `deliver`, `send`, `verify` and the like."""

import logging
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from json import JSONDecodeError
from pathlib import Path

from pydantic import ValidationError

from scribe.cli.home import Home
from scribe.cli.terminal import naming, progress_bar, show, working
from scribe.desk.desk import Desk
from scribe.desk.display.filters import ruled_columns
from scribe.desk.inbox_worker import Clerk
from scribe.desk.record import reply_keys
from scribe.desk.record.verify import Audit, verify
from scribe.desk.rehearsal import scratch_store
from scribe.desk.settings import DeskError, Unplayable
from scribe.desk.starting.game_file import GameFile, read_game_file
from scribe.game import SetupError, counted, listed
from scribe.store import games, lobby, outbox
from scribe.store.errors import OUTAGES, outage
from scribe.store.lobby import Standing

log = logging.getLogger(__name__)


def start_game(home: Home, game_file: Path, dry_run: bool = False) -> None:
    if not game_file.exists() and (home.folder / game_file).exists():
        game_file = home.folder / game_file
    with naming(game_file):
        file = read_game_file(game_file)
        if dry_run:
            try_game(home, file, show)
            show(f'"{file.name}" is ready to start. Nothing was changed, and no mail was sent.')
            return
        if home.is_new:
            # A bad file must change nothing, so it is tried before there is a database to make.
            try_game(home, file)
        with home.store.read() as db:
            if lobby.waiting(db, file.name):
                raise SetupError(
                    "name", f'a game called "{file.name}" waits for its players. Choose another.'
                )
        home.desk.open(file, tell=show)
    home.send_mail()
    with home.store.read() as db:
        unsent = outbox.next_try(db) is not None
    address = reply_keys.reply_address(home.settings, file.name)
    where = "" if home.config.smtp else f" (in {home.maildir}, as there is no [smtp])"
    sent = "waits for `scribe serve` to send it" if unsent else "is sent"
    show(f'Started "{file.name}". Its address is {address}.')
    show(f"A welcome {sent} to {listed(file.people)}{where}. Keep `scribe serve` running.")


def try_game(home: Home, file: GameFile, tell: Callable[[str], object] = str) -> None:
    """Opens it in a scratch database."""
    with tempfile.TemporaryDirectory() as at, closing(scratch_store(Path(at))) as store:
        Desk(store, home.settings, home.clock).open(file, tell)


def deliver(home: Home, files: list[Path]) -> None:
    messages = [_message(file) for file in files]
    clerk = Clerk(home.desk)
    for raw in messages:
        home.desk.receive(raw)
    try:
        clerk.work(lambda receipt: show(f"Played a message from {receipt.to}."))
        home.desk.keep_time()
        home.send_mail()
        home.tidy()
    except OUTAGES as error:
        # The mail is safe by now, so whoever piped it must not be told to try again.
        log.warning("The mail is kept, and will be played later", extra={"error": outage(error)})


def type_in(home: Home, game: str, name: str, text: str) -> bool:
    """Whether every command was accepted. Mail and deadlines that came earlier go first."""
    Clerk(home.desk).work()
    home.desk.keep_time()
    receipt, words = home.desk.type_in(game, name, text)
    try:
        Clerk(home.desk).work()
        home.send_mail()
    except OUTAGES as error:
        # The move is made, so whoever typed it must not be told to try again.
        log.warning("Its mail is kept, and will be sent later", extra={"error": outage(error)})
    show(words.rstrip())
    return bool(receipt.commands) and all(each.verdict == "done" for each in receipt.commands)


def verify_game(home: Home, game: str, may_rebuild: bool = True) -> bool:
    try:
        with home.desk.visit(game) as sitting, progress_bar() as bar:
            task = bar.add_task("Folding the log", total=sitting.row.seq)
            audit = verify(sitting, lambda done: bar.update(task, completed=done))
    except (ValidationError, JSONDecodeError):
        audit = Audit(faults=["What is saved of the game can't be read."])
    for fault in audit.faults[:20]:
        show(fault, "red")
    if audit.faults:
        remedy = f"`scribe rebuild {game}` makes its state again from its log"
        show(f"{game} does not verify. The database is damaged or was edited.")
        show(
            f"{remedy}; failing that, restore a backup."
            if may_rebuild
            else "You must restore a backup."
        )
    else:
        entries, draws = counted(audit.entries, "event"), counted(audit.draws, "draw")
        show(f"{game} is sound: its {entries} give the saved state, with {draws} checked.")
    return not audit.faults


def rebuild_game(home: Home, game: str) -> bool:
    try:
        with working("Folding the log"):
            home.desk.rebuild(game)
    except (ValidationError, JSONDecodeError):
        raise DeskError(
            "The log itself is damaged, so nothing was changed. Restore a backup."
        ) from None
    show(f"Made the state of {game} again from its log.")
    return verify_game(home, game, may_rebuild=False)


def list_games(home: Home) -> None:
    with home.store.read() as db:
        rows = [_running(home, name) for name in games.names(db)]
        for request in lobby.waiting(db):
            referee, *guests = lobby.seats(db, request.key)
            awaited = [
                g.name for g in guests if g.standing in (Standing.INVITED, Standing.UNINVITED)
            ]
            state = f"not begun: waits for {listed(awaited[:5] or [referee.name])}"
            rows.append((request.game, request.kind, referee.name, len(guests) + 1, state))
    head = ("Game", "Kind", "Referee", "People", "State")
    show(ruled_columns(head, rows) if rows else "There are no games yet.")


def _running(home: Home, name: str) -> tuple[str, str, str, int | str, str]:
    try:
        with home.desk.visit(name) as sitting:
            owing = list(dict.fromkeys(who for each in sitting.owed() for who in each.who))
            waits = listed(owing) if len(owing) < 6 else counted(len(owing), "person", "people")
            state = "over" if sitting.over else "paused" if sitting.table.paused else ""
            state = state or (f"waits for {waits}" if owing else "running")
            return name, sitting.row.kind, sitting.referee, len(sitting.people), state
    except (Unplayable, ValidationError, JSONDecodeError):
        return name, "", "", "", f"can't be opened: run `scribe verify {name}`"


def _message(file: Path) -> bytes:
    raw = sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes()
    if not raw.strip():
        source = "The pipe" if str(file) == "-" else file
        raise DeskError(f"{source} is empty. Give a raw message, with its headers.")
    # A mail server's pipe puts an mbox "From " line first.
    return raw.partition(b"\n")[2] if raw.startswith(b"From ") else raw
