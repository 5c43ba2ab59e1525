"""Playing a run of commands, each on the state that the last one left, up to a refusal."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from scribe.desk.incoming.message import Attached, Message
from scribe.desk.incoming.obeying import obey
from scribe.desk.receipts import Reading
from scribe.desk.record.context import Unforeseeable
from scribe.desk.record.sitting import Sitting
from scribe.game import Answer, Refusal, effort
from scribe.game.parsing import Order, Prose, Unreadable

OUT_OF_TIME = (
    f"A message may spend {effort.MOST_SECONDS} seconds reading and running rules, and this one "
    "has. Send the rest apart."
)
MOST_MAILS = 1200
"""One message must not spend a day's sending, nor keep its game from the next for long."""
MAIL_CHARACTERS = 4000
"""So much of a player's text doubles the size of a mail."""
TOO_MUCH_MAIL = "This message has caused as much mail as one may. Send the rest apart."
MOST_ENTRIES = 5000
"""They are committed with the move, and no other game can write meanwhile."""
TOO_MUCH_LOGGED = f"This message has made {MOST_ENTRIES:,} entries in the log. Send the rest apart."


@dataclass(frozen=True)
class Step:
    item: Order | Unreadable | Prose
    exact: str = ""
    """The command as it could be sent again."""
    words: str = ""
    """The sentence that it was read from, if it was not typed so."""

    @property
    def line(self) -> str:
        return self.item.match.line if isinstance(self.item, Order) else self.item.line


@dataclass
class Run:
    """One message's commands, played for real or in a preview."""

    sitting: Sitting
    message: Message
    most: int
    budget: effort.Budget
    steps: list[Step] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    """One for each step."""
    refusal: Refusal | None = None
    stopped_at: int = 0
    """Which step was refused."""

    def __post_init__(self) -> None:
        self.attached = Attached(self.message)
        self._tried = 0
        self._foreseen = True
        self._repeated: set[Hashable] = set()
        self._repeats = False
        self._shown: dict[Hashable, tuple[int, list[Answer]]] = {}

    def play(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.readings.append(self._reading(step))
            self.steps.append(step)

    def _reading(self, step: Step) -> Reading:
        line, read_as = (step.words, step.line) if step.words else (step.line, "")
        if isinstance(step.item, Prose):
            return Reading(line, "prose")
        if self.refusal:
            return Reading(line, "skipped")
        self.sitting.said.clear()
        self._repeats = False
        try:
            self._try(step.item)
        except Refusal as refusal:
            self.refusal, self.stopped_at = refusal, len(self.steps)
            self.sitting.notify(*refusal.notices)
            caveat = " (That is as things stand: an earlier line may change it.)"
            says = f"{refusal}{'' if self._foreseen else caveat}"
            return Reading(line, "refused", says, choices=refusal.choices, read_as=read_as)
        except Unforeseeable:
            self._foreseen, plain = False, "Nothing I can foresee forbids it."
        else:
            plain = "Done."
        says = " ".join(self.sitting.said) or plain
        return Reading(line, "done", says, read_as=read_as, repeats=self._repeats)

    def _try(self, item: Order | Unreadable) -> None:
        self._tried += 1
        if self._tried > self.most:
            raise Refusal(f"A message may hold {self.most} commands. Send the rest apart.")
        if self.budget.used_up:
            raise Refusal(OUT_OF_TIME)
        if self._fills_the_outbox():
            raise Refusal(TOO_MUCH_MAIL)
        if len(self.sitting.journal.entries) >= MOST_ENTRIES:
            raise Refusal(TOO_MUCH_LOGGED)
        if isinstance(item, Unreadable):
            raise Refusal(item.why)
        reads = item.match.command.reads
        try:
            with self.sitting.all_or_nothing():
                (self._look_up if reads else self._obey)(item)
        finally:
            self.attached.settle(use_up=not reads)

    def _fills_the_outbox(self) -> bool:
        """Each topic that is opened or closed may be a mail to everyone."""
        length = sum(len(step.exact) for step in self.steps) // MAIL_CHARACTERS
        room = MOST_MAILS / len(self.sitting.people) - length
        # Counting topics costs more than most commands, and few commands change more than one.
        return len(self.steps) >= max(room, 1) and self.sitting.topics_changed() >= max(room, 1)

    def _obey(self, order: Order) -> None:
        # The referee's commands on time need the clocks of what an earlier line began.
        if self._tried > 1 and order.match.command.official and not self.sitting.context.preview:
            self.sitting.set_clocks()
        obey(self.sitting, self.message, order, self.attached)

    def _look_up(self, order: Order) -> None:
        """A look-up that is repeated is answered once, as things stood when it was last asked."""
        sitting, match = self.sitting, order.match
        slots = sorted((name, value.lower()) for name, value in match.slots.items())
        asked = (match.command, match.acting_for, tuple(slots), order.body)
        seq, stale = self._shown.get(asked, (None, []))
        if seq == sitting.journal.seq:
            sitting.said.append("That is answered once, below." if stale else "As above.")
            self._repeats = asked in self._repeated
            self._repeated.add(asked)
            return
        if sitting.journal.entries and not sitting.context.preview:
            sitting.set_clocks()
        before = len(sitting.answers)
        obey(sitting, self.message, order, self.attached)
        self._shown[asked] = sitting.journal.seq, sitting.answers[before:]
        sitting.answers[:] = [new for new in sitting.answers if all(new is not s for s in stale)]
