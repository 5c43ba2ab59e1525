"""Finding a new message's game and the proof of its sender. This runs outside the write lock."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache, partial

from sqlalchemy import Connection

from scribe.desk.record import reply_keys
from scribe.desk.record.names import GAME_NAME
from scribe.desk.record.table import Table
from scribe.desk.settings import DeskSettings
from scribe.mail.addresses import canonical, tag
from scribe.mail.letter import Letter
from scribe.mail.probes import answers_a_probe
from scribe.mail.vouching import Resolver, Verdict, vouch
from scribe.store import games, lobby
from scribe.store.database import Store
from scribe.store.inbox import Status
from scribe.store.tables import InboxRow

BY_KEY = "its reply key"
BY_SEAT = "the key in our mail about a game that had yet to begin"
BY_FROM = "its From line"
UNNAMED = ""

# Most moves leave the table as it was.
_table = lru_cache(maxsize=16)(Table.model_validate_json)


@dataclass(frozen=True)
class Sorted:
    status: Status
    game: str | None = None
    person: str | None = None
    proof: str | None = None
    note: str = ""
    choices: list[str] = field(default_factory=list)
    """The sender's games, when the message doesn't say which it is for."""
    unnamed: bool = False
    """It is from a person and names no running game, so it may be the lobby's."""


def sort(
    store: Store,
    settings: DeskSettings,
    row: InboxRow,
    letter: Letter,
    now: datetime,
    resolver: Resolver | None,
) -> Sorted:
    carried = reply_keys.carried(letter, row.envelope.split())
    from_a_machine = Sorted(Status.IGNORED, note=f"from a machine: {letter.machine}")
    if letter.machine and not letter.by_wording:
        return from_a_machine
    if not letter.sender or (letter.from_list and not carried) or _is_ours(settings, letter.sender):
        return Sorted(Status.IGNORED, note="not from a person's address")
    if answers_a_probe(letter.subject):
        return Sorted(Status.IGNORED, note="an answer to `scribe doctor`")
    with store.read() as db:
        holders = [holder for key in carried if (holder := games.key_holder(db, key))]
        named = [*names_in(letter, row, settings), *(holder.game for holder in holders)]
        tables = ((name, games.table_state(db, name)) for name in dict.fromkeys(named) if name)
        game, table = next(((name, table) for name, table in tables if table), ("", None))
        placed = partial(Sorted, unnamed=not table)
        if not table:
            known = games.played_by(db, canonical(letter.sender))
            choices = [name for name, over in known if not over] or [name for name, _ in known]
            if len(choices) > 1 and not (letter.machine or row.junk):
                return placed(Status.IGNORED, note="it names no game", choices=choices)
            # A stranger may be asking to join the only game there is.
            choices = choices or games.names(db, running=True)
            if len(choices) != 1:
                return placed(Status.IGNORED, note="from a stranger")
            game, table = choices[0], games.table_state(db, choices[0])
        owner = _table(table or "{}").owner(letter.sender)
        person = owner and owner[0]
        seat = None if person else lobby.key_holder(db, carried)
    if letter.machine and not person:
        return placed(Status.IGNORED, note=from_a_machine.note)
    if not settings.trust_from:
        if any((holder.game, holder.name) == (game, person) for holder in holders):
            return placed(Status.WAITING, game, person, BY_KEY)
        # The game began without them, and this may be their late answer.
        if seat and seat.unaccepted and seat.canonical == canonical(letter.sender):
            return placed(Status.WAITING, game, person, BY_SEAT)
    verdict = vouched(settings, row, letter, now, resolver, game)
    if verdict.ok:
        return placed(Status.WAITING, game, person, verdict.reason)
    return placed(Status.WAITING, game, person, note=verdict.reason)


def likely_games(
    db: Connection, settings: DeskSettings, row: InboxRow, heading: Letter
) -> list[str]:
    """The games in which `sort` may find a move of its sender's, by the header alone.

    The first is the one that it names, or else `UNNAMED`.
    """
    carried = reply_keys.carried(heading, row.envelope.split())
    holders = [holder for key in carried if (holder := games.key_holder(db, key))]
    named = [*names_in(heading, row, settings), *(holder.game for holder in holders)]
    first = next((name for name in dict.fromkeys(named) if games.exists(db, name)), None)
    if first:
        return [first]
    return [UNNAMED, *(name for name, _ in games.played_by(db, canonical(heading.sender)))]


def names_in(letter: Letter, row: InboxRow, settings: DeskSettings) -> list[str]:
    """What its plus tags and its subject give as its game."""
    addressed = (*row.envelope.split(), *letter.recipients, *letter.delivered_to)
    tags = [tag(each).partition(".")[0] for each in addressed if _is_ours(settings, each)]
    return tags + re.findall(rf"\[({GAME_NAME})\]", letter.subject.lower())[:5]


def vouched(
    settings: DeskSettings,
    row: InboxRow,
    letter: Letter,
    now: datetime,
    resolver: Resolver | None,
    game: str = "",
) -> Verdict:
    """Whether its header proves its sender."""
    if settings.trust_from:
        return Verdict(True, BY_FROM)
    # A message is judged by its age when it arrived, however long we then took.
    at, ours = min(row.received, now), partial(_is_ours, settings)
    server = settings.authserv_id
    return vouch(row.raw, letter, ours=ours, server=server, now=at, resolver=resolver, game=game)


def _is_ours(settings: DeskSettings, address: str) -> bool:
    return canonical(address) == canonical(settings.address)
