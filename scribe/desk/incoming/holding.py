"""Mail whose sender is in doubt: keeping it, and asking the person that it is in the name of."""

from datetime import timedelta

from scribe.desk.commands.held import TOPIC, code_of
from scribe.desk.record import reply_keys
from scribe.desk.record.sitting import Sitting
from scribe.game import Notice
from scribe.game.notices import Kind
from scribe.mail.letter import Letter
from scribe.store import inbox
from scribe.store.tables import InboxRow

DAY = timedelta(days=1)
MOST_QUESTIONS_A_DAY = 20
"""About one person's mail that has a command, and as many about the rest. Then one an hour."""
MOST_HELD = 100
LARGEST_HELD = 256 * 1024


def hold(
    sitting: Sitting,
    row: InboxRow,
    letter: Letter,
    name: str,
    *,
    words: str,
    has_command: bool,
    fingerprint: str,
    why: str,
    alias: str = "",
) -> None:
    """`alias` is an address that the person's answer will add to theirs."""
    store = sitting.store
    earlier = store.read(inbox.held_from, sitting.name, name, MOST_HELD)
    ticket = store.read(inbox.next_ticket, sitting.name)
    is_cut = len(row.raw) > LARGEST_HELD
    columns = {"person": name, "fingerprint": fingerprint, "ticket": ticket, "alias": alias}
    store.write(
        inbox.file,
        row,
        inbox.Status.HELD,
        proof=None,
        note=why,
        fruitless=int(not has_command),
        raw=_without_large_parts(row.raw) if is_cut else row.raw,
        **columns,
    )
    for oldest in earlier[MOST_HELD - 1 :]:
        store.write(inbox.save, oldest.id, status=inbox.Status.IGNORED.value, raw=b"")
    # Forgeries with no move in them must not use up the questions that a real move needs.
    alike = [
        each.received
        for each in earlier
        if each.received > sitting.now - DAY and bool(each.fruitless) != has_command
    ]
    is_flood = len(alike) >= MOST_QUESTIONS_A_DAY
    if len(alike) > MOST_QUESTIONS_A_DAY and f"{alike[0]:%F %H}" == f"{row.received:%F %H}":
        return
    code = code_of(sitting, ticket) if sitting.table.owner(letter.sender) is None else ""
    view = {
        "ticket": ticket,
        "why": why,
        "about": reply_keys.scrubbed(letter.subject),
        "words": words,
        "alias": alias,
        "code": code,
        "flood": is_flood,
        "cut": is_cut,
    }
    subject = f"Please confirm message {ticket}" + (f" (code {code})" if code else "")
    topic = f"{TOPIC}{ticket}"
    sitting.notify(Notice(subject, "desk/confirm.j2", view, [name], topic=topic, kind=Kind.PREFACE))


def _without_large_parts(raw: bytes) -> bytes:
    """The words come first in a message. It is cut between parts, so that no file is half there."""
    boundary = raw.rfind(b"\n--", 0, LARGEST_HELD)
    return raw[: boundary if boundary > 0 else LARGEST_HELD]
