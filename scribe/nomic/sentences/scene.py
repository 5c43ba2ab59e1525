"""What a message may be about: the open proposals, the waiting trades and the mail it answers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial

from scribe.game import Writing
from scribe.game.parsing import Order, Voice
from scribe.game.sentences import any_of, phrase
from scribe.nomic.model import mobjects
from scribe.nomic.model.proposals import Proposal
from scribe.nomic.model.state import State, Trade
from scribe.nomic.play.voting import may_vote

MOST_QUOTED = 400
NEAR = 100
"""A large number this close to the next proposal's is taken for a proposal's."""

_NUMBERED = re.compile(
    r"\b(?:proposals?|props?\.?|floats?|motions?|vote|id:?|p(?=[0-9])) ?#?"
    r"([0-9]{1,9}(?:(?:,? and |, |[-–]| to | through )[0-9]{1,9})*)\b|(?<![\w&])#([0-9]{1,9})\b",
    re.IGNORECASE,
)
_ROW = re.compile(
    r"[\W_]{0,4}([0-9]{1,9})(?![0-9]|[.,:/-][0-9]|\) \[)[^\w\s]{0,2}(?:[a-z]"
    r"|[a-z]{1,3}[^\w\s]{1,2})?(?:\s+(\S+)|$)"
)
_NO_ROW = re.compile(
    r"(?:points?|minutes?|hours?|days?|votes?|players?|of|[ap]m|jan|feb|mar|apr|may|jun|jul|aug|sep"
    r"|oct|nov|dec|\w+uary|march|april|june|july|august|\w+ber)\b",
    re.IGNORECASE,
)
_LONG_NUMBER = re.compile(r"(?<![\w.:/-])[0-9]{4,9}(?![\w/-])")
_TRADE = re.compile(r"\b(?:trade|accept|decline) #?([0-9]{1,9})\b", re.IGNORECASE)
_EMPTY = set(
    re.findall(
        r"\w+",
        """the and for not but any all are was has had have this that with from will would shall may
        must can you his her their they them been than then when who each one take make give day
        time more other another scribe""",
    )
)
"""Words that any text may have."""
_OF_THE_GAME = phrase(
    r"\[|\b(?:nomic|game|scribe|turn|go|round|moves?|pass\w*|skip|vot\w+|ballots?|propos\w+|rules?"
    r"|trade|offer|swap|deal|accept\w*|declin\w+|digest|sorry|hi|hello|no subject)\b|^\W*re\W*$"
)


class Scene:
    def __init__(self, state: State, writing: Writing) -> None:
        self.state, self.writing, self.by = state, writing, writing.by

    @cached_property
    def kind(self) -> Callable[[str], str | None]:
        """The kind of Mobject that some words name, if any."""
        return cache(partial(mobjects.find, self.state.kinds))

    def answers(self, kind: str) -> int | None:
        """The number of the proposal, or the trade, that the answered mail was about."""
        topic, _, number = self.writing.topic.partition(" ")
        return int(number) if topic == kind and number.isdigit() else None

    def has(self, command: str) -> bool:
        return self.writing.vocabulary.match(command) is not None

    def player(self, typed: str) -> str:
        return next(
            name
            for spelling, name in self._spellings.items()
            if re.fullmatch(re.escape(spelling), typed, re.IGNORECASE)
        )

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Each name whole, and its first word where no other name starts so: "Mary", "G"."""
        short = {name: name.split()[0].rstrip(".") for name in self.state.players}
        shared = Counter(each.lower() for each in short.values())
        whole = {name: name for name in short} | {name.replace("’", "'"): name for name in short}
        return whole | {each: name for name, each in short.items() if shared[each.lower()] == 1}

    @cached_property
    def names(self) -> str:
        return any_of(self._spellings)

    @cached_property
    def open(self) -> dict[int, Proposal]:
        return {proposal.number: proposal for proposal in self.state.open_proposals()}

    @cached_property
    def owed(self) -> list[int]:
        return [number for number, proposal in self.open.items() if self.by in proposal.missing]

    @cached_property
    def votable(self) -> list[int]:
        """Those that are owed, and those on which the sender may change their vote."""
        return [n for n, proposal in self.open.items() if may_vote(self.state, proposal, self.by)]

    @cached_property
    def waiting(self) -> list[Trade]:
        """The trades that wait for the sender's answer."""
        return [trade for trade in self.state.trades.values() if self.by in trade.awaited]

    @cached_property
    def has_words(self) -> bool:
        """Whether the message has any line that is not a command."""
        return not all(isinstance(item, Order) for item in self.writing.parsed)

    @property
    def off_topic(self) -> bool:
        """Whether the subject is of something else, such as lunch, which may be passed up too."""
        subject = self.writing.subject[:200]
        ours = self.writing.topic or _OF_THE_GAME.search(subject) or self.mentioned(subject)
        return bool(subject.strip()) and not ours

    @property
    def on_turn(self) -> bool:
        return self.state.to_play == self.by and not self.state.turn_proposal

    @cached_property
    def titles(self) -> dict[str, list[int]]:
        titles: dict[str, list[int]] = {}
        for number, proposal in self.open.items():
            for title in {proposal.title, proposal.title.partition(":")[0]}:
                titles.setdefault(title.lower().replace("’", "'").strip(" .!?…"), []).append(number)
        return titles

    @cached_property
    def title(self) -> re.Pattern[str]:
        return re.compile(rf"(?<!\w)(?:{any_of(self.titles)})(?!\w)", re.IGNORECASE)

    @cached_property
    def quoted(self) -> list[int]:
        """The proposals that the message's quotations name."""
        lines = [line.text for line in self.writing.lines if line.voice is Voice.QUOTED]
        return self.listed(lines[:MOST_QUOTED])

    def mentioned(self, text: str) -> list[int]:
        """The proposals that some text names, by number or else by title."""
        found = [a or b for a, b in _NUMBERED.findall(text[:2000])]
        numbers = [n for each in found for n in self._spanned(each)]
        numbers += [n for n in map(int, _LONG_NUMBER.findall(text[:2000])) if n in self.open]
        titled = (
            n
            for title in self.title.findall(text[:2000])
            for n in self.titles.get(title.lower(), ())
        )
        return list(dict.fromkeys(numbers or titled))

    def _spanned(self, listing: str) -> Iterator[int]:
        """The numbers of a list, with the open proposals inside each of its ranges."""
        for first, last in re.findall(r"([0-9]+)(?:(?:[-–]| to | through )([0-9]+))?", listing):
            yield int(first)
            stop = int(first[: -len(last)] + last) if last else 0
            yield from (n for n in self.open if int(first) < n <= stop)

    def alluded(self, text: str) -> list[int]:
        """The proposals that some text points at by their authors: "Cy's one"."""
        owners = phrase(
            rf"(?<!\w)({self.names})'s(?= (?:one|proposal|rule|idea|float|e?-?mail|message|later"
            r"|tonight|tomorrow)\b|\W*$)"
        )
        return self._made_by(owners.findall(text))

    def addressed(self, text: str) -> list[int]:
        """The proposals whose authors some text praises: "nice one, Cy"."""
        praised = phrase(
            rf"\b(?:(?:nice|good|great) (?:one|try|idea)|well done),? ({self.names})(?!\w)"
        )
        return self._made_by(praised.findall(text))

    def _made_by(self, names: Sequence[str]) -> list[int]:
        authors = set(map(self.player, names))
        return [number for number, proposal in self.open.items() if proposal.by in authors]

    def hinted(self, text: str) -> list[int]:
        """The proposals whose titles have a word that starts as one of the text's does."""
        stems = {word.removesuffix("s") for word in re.findall(r"\w{4,}", text.lower())}
        return [
            number
            for number, proposal in self.open.items()
            if any(word.startswith(tuple(stems)) for word in proposal.title.lower().split()[:3])
        ]

    def is_topical(self, text: str) -> bool:
        """Whether talk shares a word with an open proposal, or names a Mobject or a rule."""
        words = set(re.findall(r"[a-z]{3,}", text[:400].lower())) - _EMPTY
        return any(word[:4] in self._stems or self.kind(word) for word in words)

    @cached_property
    def _stems(self) -> set[str]:
        texts = (f"{each.title} {each.text[:2000]}".lower() for each in self.open.values())
        return {"rule", "poin", *(w[:4] for text in texts for w in re.findall(r"[a-z]{3,}", text))}

    def listed(self, lines: Sequence[str]) -> list[int]:
        """The proposals that quoted lines name, in order. A row of a table starts with a number."""
        numbers: list[int] = []
        for line in lines:
            row = _ROW.match(line)
            if row and self._heads_row(int(row[1]), line) and not _NO_ROW.match(row[2] or ""):
                numbers.append(int(row[1]))
            else:
                numbers += self.mentioned(line)
        return list(dict.fromkeys(numbers))

    def headed(self, line: str) -> int | None:
        """The proposal that a line is the row or the heading of, and does not only mention."""
        number = next(iter(self.listed([line])), 0)
        proposal = self.open.get(number)
        if not proposal:
            return None
        author = re.search(rf"(?<!\w){re.escape(proposal.by)}(?!\w)", line)
        bare = re.fullmatch(r"(?i)\W*id\W*[0-9]+\W*", line)
        return number if author or bare or proposal.title[:20] in line else None

    def row(self, line: str) -> tuple[int, str] | None:
        """The open proposal whose number and title start a line, and what follows the title."""
        row = _ROW.match(line)
        proposal = self.open.get(int(row[1])) if row else None
        if not row or not proposal:
            return None
        between = rf"(?:[\W\d]|{self.names})*?"
        found = re.match(
            rf"(?i){between}{re.escape(proposal.title)}(?!\w)", line[row.end(1) :][:200]
        )
        return (proposal.number, line[row.end(1) + found.end() :]) if found else None

    def _heads_row(self, number: int, line: str) -> bool:
        """A row for a closed proposal counts, or its ballot would fall to the row above."""
        closed = self.state.proposals.get(number)
        near = number > NEAR and abs(number - self.state.next_proposal) < NEAR
        return number in self.open or near or bool(closed and closed.title in line)

    def trade_above(self, under: Sequence[str]) -> int | None:
        """The trade that quoted lines name, unless they go on to name a proposal."""
        for line in reversed(under):
            if found := _TRADE.search(line):
                return int(found[1])
            if self.listed([line]):
                break
        return None
