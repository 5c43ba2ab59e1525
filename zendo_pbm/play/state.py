"""The table as it stands. Arrangements are kept as their words, and rules as their trees."""

from dataclasses import replace
from datetime import date, datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from zendo_pbm.arrangement import COLOURS, Arrangement, Stash
from zendo_pbm.inventor import STARS
from zendo_pbm.notation import recall
from zendo_pbm.rule import Rule, from_json
from zendo_pbm.solving.solver import BUDGET

PROGRAM = "program"
MOST_EXTRA_COLOURS = 6

Phase = Literal["setup", "playing", "awaiting nature", "predicting", "won"]
Origin = Literal["Example", "Non-Example", "graded", "Event", "counterexample"]
Tree = dict[str, Any]


def stone(fits: bool) -> str:
    return "white" if fits else "black"


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    max_pyramids: int = Field(12, ge=2, le=20)
    #: Colours besides the usual six.
    colours: list[str] = Field([], max_length=MOST_EXTRA_COLOURS)
    stars: float = 1.0
    #: Without turns any Seeker may move at any time, and the others hear of it in a while.
    turns: bool = True
    moves_per_day: int = Field(3, ge=1, le=1000)
    gather_minutes: int = Field(120, ge=1, le=10_080)
    turn_minutes: int = Field(7200, ge=1, le=525_600)
    predict_minutes: int = Field(7200, ge=1, le=525_600)
    nature_minutes: int = Field(7200, ge=1, le=525_600)
    proof_budget: int = Field(BUDGET, ge=1, le=10 * BUDGET)

    @field_validator("stars")
    @classmethod
    def _is_a_difficulty(cls, stars: float) -> float:
        if stars not in STARS:
            raise ValueError("should be 0.5, 1, 1.5, 2 or 2.5")
        return stars


class Entry(BaseModel):
    """An arrangement on the board, with its stone."""

    text: str
    pyramids: int
    fits: bool
    origin: Origin
    by: str = ""


class Worded(BaseModel):
    """A rule as somebody put it. It has no tree if only a person can judge it."""

    text: str
    tree: Tree | None = None

    @property
    def rule(self) -> Rule | None:
        return None if self.tree is None else from_json(self.tree)


class Secret(Worded):
    known_to: list[str] = []


class Guess(Worded):
    by: str
    #: How it was refuted: by this arrangement on the board.
    refuted_by: int | None = None
    turn: int = 0


class Request(BaseModel):
    """A Seeker's call for a grade, or for an Event."""

    by: str
    turn: int
    text: str = ""


class Allowance(BaseModel):
    """The moves that a Seeker made on the last day that they played without turns."""

    day: date
    spent: int


class Prophecy(BaseModel):
    """An Event, from its being shown until its stone is revealed."""

    number: int
    text: str
    predictions: dict[str, bool] = {}
    abstained: list[str] = []
    closed: bool = False
    #: Nature's sealed grade, when the rule is one that only Nature can judge.
    fits: bool | None = None


class Round(BaseModel):
    number: int = 0
    nature: str = ""
    secret: Secret | None = None
    #: The Example and Non-Example that Nature has given, until the round begins.
    openers: dict[str, str] = {}
    salt: str = ""
    hash: str = ""
    stars: float | None = None
    #: As in `Arrangement.by_bottoms`. A round is played to its end as it began.
    by_bottoms: bool = False
    sealed_draws: list[int] = []
    board: list[Entry] = []
    guesses: list[Guess] = []
    hints: list[str] = []
    #: How much of the board everyone has been sent.
    reported: int = 0
    given_up: list[str] = []

    to_play: str | None = None
    # What waits for Nature, oldest first. With turns there is at most one thing in all.
    ungraded: list[Request] = []
    unjudged: list[Guess] = []
    #: When a waiting guess was last reworded or withdrawn, or another came in the place of one.
    guess_changed: datetime | None = None
    #: It stands until its Event is settled.
    call: Request | None = None
    prophecy: Prophecy | None = None

    winner: str | None = None
    #: The rule is out, and the round is over.
    opened: bool = False
    declined: bool = False

    @property
    def rule(self) -> Rule | None:
        """The rule, if the program can grade by it."""
        return self.secret.rule if self.secret else None

    @property
    def live(self) -> bool:
        return bool(self.hash) and not self.opened

    @property
    def event_called(self) -> bool:
        """Whether Nature has an Event to build."""
        return self.call is not None and self.prophecy is None

    def guess_of(self, seeker: str) -> Guess | None:
        return next((guess for guess in self.unjudged if guess.by == seeker), None)

    def request_of(self, seeker: str) -> Request | None:
        return next((request for request in self.ungraded if request.by == seeker), None)

    def recall(self, text: str) -> Arrangement:
        return replace(recall(text), by_bottoms=self.by_bottoms)

    @property
    def phase(self) -> Phase:
        if self.winner:
            return "won"
        if not self.live:
            return "setup"
        if self.prophecy:
            return "awaiting nature" if self.prophecy.closed else "predicting"
        if self.ungraded or self.call or self.unjudged:
            return "awaiting nature"
        return "playing"

    @property
    def needs_nature(self) -> bool:
        """Whether the referee must name the next Nature."""
        return self.opened and (self.declined or not self.winner)


class State(BaseModel):
    settings: Settings = Settings()
    #: The Seekers in order of play, and the gems of each.
    gems: dict[str, int] = {}
    wins: dict[str, int] = {}
    round: Round = Round()
    # These count through the whole game, so that each number names one wait.
    turns: int = 0
    events: int = 0
    allowances: dict[str, Allowance] = {}
    #: The program's latest rules, which it won't repeat.
    invented: list[Tree] = []
    over: bool = False

    @property
    def seekers(self) -> list[str]:
        return list(self.gems)

    @property
    def stash(self) -> Stash:
        colours = (*COLOURS, *self.settings.colours)
        return Stash(colours, self.settings.max_pyramids, self.round.by_bottoms)

    def moves_left(self, seeker: str, day: date) -> int:
        used = self.allowances.get(seeker)
        return max(self.settings.moves_per_day - (used.spent if used and used.day == day else 0), 0)

    def after(self, seeker: str | None) -> str:
        """The Seeker who plays after this one; or the first, after nobody."""
        seekers = self.seekers
        return seekers[(seekers.index(seeker) + 1) % len(seekers) if seeker in seekers else 0]

    def yet_to_predict(self) -> list[str]:
        prophecy = self.round.prophecy
        if prophecy is None:
            return []
        return [
            n for n in self.gems if n not in prophecy.predictions and n not in prophecy.abstained
        ]
