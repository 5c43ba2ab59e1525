"""The mail that one move causes: for each person, one mail with all that they should hear."""

from collections.abc import Iterator, Sequence
from typing import Any

from scribe.desk.display.filters import sentences
from scribe.desk.display.templates import Rendered, Scene
from scribe.desk.display.times import zone_in_words
from scribe.desk.display.views import Status
from scribe.desk.outgoing import duties
from scribe.desk.outgoing.draft import Draft, Stationery
from scribe.desk.receipts import Origin, Receipt
from scribe.desk.record import reply_keys
from scribe.desk.record.sitting import Sitting
from scribe.desk.record.topics import About, Purpose, mark
from scribe.game import Answer, Notice, View
from scribe.game.notices import Kind
from scribe.game.words import one_line
from scribe.mail.composing import Part
from scribe.mail.letter import Letter
from scribe.store import outbox

MOST_PRESSING = 3
MOST_IN_A_DIGEST = 6
MOST_IN_A_CALENDAR = 25
DATED = (Kind.REMINDER, Kind.DIGEST)
"""Their mail has a calendar file, even for deadlines that the reader has heard of."""
SPOKEN = (Kind.TALK, Kind.WHISPER)


class Post:
    def __init__(
        self,
        stationery: Stationery,
        sitting: Sitting,
        receipt: Receipt | None = None,
        origin: Origin | None = None,
    ) -> None:
        self.stationery = stationery
        self.sitting = sitting
        self.receipt = receipt
        self.origin = origin
        self.duties = duties.duties(sitting)
        self._roots: dict[str, dict[str, outbox.Sent]] = {}
        self._rendered: Rendered = {}
        self._last: dict[str, Answer] = {}
        self._calendars: dict[tuple[duties.Duty, ...], Part] = {}

    def mails(self) -> Iterator[dict[str, Any]]:
        """Each as its columns in the outbox."""
        sitting, people = self.sitting, self.sitting.table.people
        everyone = {**sitting.seated_before, **people}
        news: dict[str, list[Notice]] = {name: [] for name in everyone}
        for notice in sitting.notices:
            for name in news if notice.to is None else news.keys() & notice.to:
                news[name].append(notice)
        if all(news.values()):
            sitting.members.read_all()
        for name, addresses in everyone.items():
            receipt = self.receipt if self.receipt and self.receipt.to == name else None
            if not news[name] and not receipt:
                continue
            # Whoever has left still gets an answer when they write.
            wrote = self.origin and self.origin.person == name
            left = sitting.table.prefers(name).left
            heard = news[name] if wrote or not left else []
            if not heard and not receipt:
                continue
            writer = self.origin and self.origin.person == name and self.origin.address in addresses
            address = self.origin.address if self.origin and writer else addresses[0]
            key = sitting.members.key(name)
            owed = [] if left else duties.owed_by(name, self.duties)
            for index, bundle in enumerate(_bundles(heard, bool(receipt))):
                # The first mail lists all that is owed, and each other only its own business.
                topics = {notice.topic for notice in bundle} - {""}
                listed = [duty for duty in owed if not index or duty.deadline.topic in topics]
                yield self._mail(name, address, key, bundle, receipt, listed)
                receipt = None
            # Whoever loses an address hears of it there, lest their mail be diverted unseen.
            former = sitting.seated_before.get(name, addresses)[0]
            if former not in addresses and (public := [n for n in heard if n.to is None]):
                yield self._mail(name, former, "", public, None, [])

    def _mail(
        self,
        name: str,
        address: str,
        key: str,
        notices: Sequence[Notice],
        receipt: Receipt | None,
        owed: list[duties.Duty],
    ) -> dict[str, Any]:
        sitting = self.sitting
        lead = _lead(notices)
        letter = self.origin.letter if self.origin and self.origin.person == name else None
        scene = Scene.of(sitting, "mail", name)
        said = " ".join(reading.says for reading in receipt.commands) if receipt else ""
        scene.names = {**scene.names, "said": said}
        scene.rendered = self._rendered
        today = sitting.now.astimezone(scene.almanac.zone)
        kind = lead.kind if lead else Kind.NEWS
        series = "Digest" if kind is Kind.DIGEST else sitting.game.title
        pressing = _pressing(owed, notices, receipt)
        subject, about = self._heading(name, notices, receipt, letter, pressing)
        to_all = any(notice.to is None or notice.kind is Kind.TALK for notice in notices)
        draft = Draft(
            game=sitting.name,
            person=name,
            address=address,
            key=key,
            subject=subject,
            parts=self._parts(name, notices, receipt, owed, pressing),
            scene=scene,
            summary=_summary(receipt, notices, owed),
            references=self._references(name, key, lead, letter) if key else (),
            answers=bool(letter),
            digest=kind is Kind.DIGEST,
            to_table=to_all and bool(key),
            topical=bool(lead and lead.topic),
            dateline=f"{series} · {today:%A} {today.day} {today:%B}",
        )
        dated = [duty for duty in owed if duty.due]
        if dated and (kind in DATED or any(duty.new for duty in dated)):
            draft.files.append(self._calendar(tuple(dated[:MOST_IN_A_CALENDAR])))
        message_id, raw = self.stationery.write(draft, sitting.now)
        starts_clock = any(duty.new for duty in dated)
        return {
            "game": sitting.name,
            "move": sitting.journal.move if sitting.journal.entries else None,
            "person": name,
            "address": address,
            "message_id": message_id,
            "thread": lead.thread if lead else "",
            "topic": str(about),
            "subject": one_line(subject, 200),
            "starts_clock": starts_clock,
            "urgency": outbox.Urgency.of(starts_clock, bool(receipt), kind is Kind.DIGEST),
            "cause": sitting.journal.sender,
            "raw": raw,
        }

    def _calendar(self, dated: tuple[duties.Duty, ...]) -> Part:
        if dated not in self._calendars:
            organizer = self.stationery.settings.address
            file = duties.calendar_file(self.sitting.name, organizer, dated, self.sitting.now)
            self._calendars[dated] = Part("deadlines.ics", "text/calendar; method=PUBLISH", file)
        return self._calendars[dated]

    def _parts(
        self,
        name: str,
        notices: Sequence[Notice],
        receipt: Receipt | None,
        owed: list[duties.Duty],
        pressing: list[duties.Duty],
    ) -> list[Answer]:
        sitting, lead = self.sitting, _lead(notices)
        kind = lead.kind if lead else Kind.NEWS
        older = [duty for duty in owed if duty not in pressing]
        prefaces = [notice for notice in notices if notice.kind is Kind.PREFACE]
        # A person's words come first in their mail, as they would in one of their own.
        soonest = [] if pressing or prefaces or kind in SPOKEN else older[:1]
        opening = {
            "pressing": pressing,
            "soonest": soonest,
            "receipt": receipt,
            "paused": bool(sitting.table.paused),
            "topical": bool(lead and lead.topic),
            "zone": zone_in_words(sitting.table.zone_of(name)),
        }
        parts = [Answer(notice.template, notice.view) for notice in prefaces]
        parts += [self._part("desk/opening.j2", opening), *(sitting.answers if receipt else ())]
        told = [
            notice
            for notice in notices
            if notice.kind not in (Kind.PREFACE, Kind.REMINDER) and not (notice.echoes and receipt)
        ]
        told.sort(key=lambda notice: notice.kind is not Kind.WELCOME)
        parts += [Answer(notice.template, notice.view) for notice in told]
        if kind is not Kind.DIGEST and any(notice.kind is Kind.REMINDER for notice in notices):
            # What the reader needs in order to act may be days back in their mailbox.
            view = sitting.game.digest(sitting.state, name, [], sitting.context)
            parts.append(Answer("desk/reminder.j2"))
            parts.append(Answer(f"{sitting.row.kind}/digest.j2", view | {"reminding": True}))
        if rest := older[len(soonest) :]:
            asked = any(isinstance(part, Status) for part in (sitting.answers if receipt else ()))
            welcomed = any(notice.kind is Kind.WELCOME for notice in notices)
            view = {"duties": rest, "in_full": asked or welcomed or kind in DATED}
            parts.append(self._part("desk/also.j2", view))
        return parts

    def _part(self, template: str, view: View) -> Answer:
        """The last reader's own if it is the same, since that has been rendered already."""
        if template not in self._last or self._last[template].view != view:
            self._last[template] = Answer(template, view)
        return self._last[template]

    def _heading(
        self,
        name: str,
        notices: Sequence[Notice],
        receipt: Receipt | None,
        letter: Letter | None,
        pressing: list[duties.Duty],
    ) -> tuple[str, About]:
        """The subject, and what a bare reply is about. That must be what the mail shows."""
        lead, game = _lead(notices), self.sitting.game
        subject = self._subject(name, lead, notices) if lead else self._reply_subject(letter)
        topic = lead.topic if lead else game.topic(subject)
        shown = {answer.topic for answer in self.sitting.answers if receipt} - {""}
        if shown and shown != {topic} and not (lead and lead.topic):
            topic = shown.pop() if len(shown) == 1 else ""
            subject = f"[{self.sitting.name}] {topic.capitalize() or 'What you asked for'}"
            subject = self._thread_subject(name, topic) or subject
        if receipt and receipt.offers:
            offered = (each.command for reading in receipt.readings for each in reading.offer)
            return subject, About(topic, Purpose.OFFER, mark(offered))
        if lead and lead.kind is Kind.WHISPER:
            return subject, About("", Purpose.WHISPER, lead.view["by"])
        if lead and lead.kind is Kind.TALK:
            return subject, About(game.topic(subject), Purpose.TALK)
        asked = {duty.deadline.topic for duty in pressing} - {""}
        mixed = topic and not lead and asked and topic not in asked
        return subject, About(topic, Purpose.MIXED if mixed else Purpose.NEWS)

    def _subject(self, name: str, lead: Notice, notices: Sequence[Notice]) -> str:
        reminders = sum(notice.kind is Kind.REMINDER for notice in notices)
        # Naming only the first of several would make a bare reply count for it.
        if lead.kind is Kind.REMINDER and reminders > 1:
            return f"[{self.sitting.name}] Reminder: {reminders} things wait on you"
        in_thread = self._thread_subject(name, lead.thread) if lead.kind is Kind.TALK else ""
        return in_thread or f"[{self.sitting.name}] {lead.subject}"

    def _thread_subject(self, name: str, thread: str) -> str:
        """Gmail threads only what has the same subject."""
        root = self._root(name, thread)
        return f"Re: {root.subject.removeprefix('Re: ')}" if root and root.subject else ""

    def _reply_subject(self, letter: Letter | None) -> str:
        tag = f"[{self.sitting.name}]"
        subject = reply_keys.scrubbed(letter.subject).removesuffix(" (key)") if letter else ""
        if tag not in subject.lower():
            return f"Re: {tag} {subject or 'Your message'}"
        return subject if letter and letter.is_reply else f"Re: {subject}"

    def _references(
        self, name: str, key: str, lead: Notice | None, letter: Letter | None
    ) -> list[str]:
        """Only ever the reader's own mail, since each Message-ID holds its reader's key."""
        answered = [letter.message_id] if letter and letter.message_id else []
        if lead and lead.thread:
            root = self._root(name, lead.thread)
            return [root.message_id, *answered] if root else answered
        if not letter:
            return []
        earlier = [each for each in letter.references if reply_keys.found_in([each]) in ([], [key])]
        # A button's mail has no references, but its subject may name a thread.
        if not earlier and (root := self._root(name, self.sitting.game.topic(letter.subject))):
            earlier = [root.message_id]
        return [*reversed(earlier), *answered]

    def _root(self, name: str, thread: str) -> outbox.Sent | None:
        if thread and thread not in self._roots:
            self._roots[thread] = self.sitting.store.read(
                outbox.thread_roots, self.sitting.name, thread
            )
        return self._roots.get(thread, {}).get(name)


def _pressing(
    owed: list[duties.Duty], notices: Sequence[Notice], receipt: Receipt | None
) -> list[duties.Duty]:
    """The duties that this mail is about. Older ones must not bury its news."""
    kinds = {notice.kind for notice in notices}
    if Kind.DIGEST in kinds:
        return owed[:MOST_IN_A_DIGEST]
    reminded = {notice.view["key"] for notice in notices if notice.kind is Kind.REMINDER}
    topics = {notice.topic for notice in notices if notice.topic}
    # Whoever is catching up has heard of none of them.
    catching_up = Kind.WELCOME in kinds
    concerned = [
        duty
        for duty in owed
        if catching_up or duty.new or duty.deadline.key in reminded or duty.deadline.topic in topics
    ]
    # Whoever got nowhere needs the hint and the buttons, unless they have an offer to answer.
    lost = receipt and not receipt.fruitful and not receipt.offers
    return concerned[:MOST_PRESSING] or (owed[:1] if lost else [])


def _bundles(notices: Sequence[Notice], with_receipt: bool) -> Iterator[list[Notice]]:
    """One bundle, unless there are several topics: a bare reply must have just one meaning.

    Private words go apart, so that Reply All to the table's news can't answer them in public.
    """
    bundle: list[Notice] = []
    private = [notice for notice in notices if notice.kind is Kind.WHISPER]
    for notice in (each for each in notices if each.kind is not Kind.WHISPER):
        if notice.topic and any(other.topic not in ("", notice.topic) for other in bundle):
            yield bundle
            bundle = []
        bundle.append(notice)
    if bundle or with_receipt:
        yield bundle
    if private:
        yield private


def _lead(notices: Sequence[Notice]) -> Notice | None:
    """The notice that gives a mail its subject."""
    return min(
        notices,
        key=lambda notice: (not notice.topic, notice.kind in SPOKEN, not notice.thread),
        default=None,
    )


def _summary(receipt: Receipt | None, notices: Sequence[Notice], owed: list[duties.Duty]) -> str:
    tried = receipt.commands[-1:] if receipt else []
    lines = [
        *(f"Not done{' yet' * bool(r.offer)}: {r.says}" for r in tried if r.verdict == "refused"),
        *(notice.summary for notice in notices if notice.summary),
        *(reading.says for reading in tried if reading.verdict == "done"),
        *(duty.deadline.what for duty in owed[:1]),
    ]
    return sentences(lines)
