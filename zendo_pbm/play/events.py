"""What can happen in Zendo, and how the log tells it.

These are events in the log's sense. What the game calls an Event is a `Prophecy` in the state.
"""

from datetime import date, datetime
from typing import Any

from pydantic import BaseModel, ConfigDict

from scribe.game import Event, listed
from zendo_pbm.echo import echo
from zendo_pbm.play.state import PROGRAM, Origin, Tree, stone
from zendo_pbm.rule import from_json


def named(nature: str) -> str:
    return "the program" if nature == PROGRAM else nature


class ZendoEvent(Event):
    pass


class ForNature(ZendoEvent):
    """Seen by a human Nature and by nobody else."""

    nature: str

    def audience(self) -> tuple[str, ...]:
        return () if self.nature == PROGRAM else (self.nature,)


# The table


class TableSet(ZendoEvent):
    settings: dict[str, Any]


class RefereeNoted(ZendoEvent):
    """Only in the logs of 0.1.0, whose state had a copy of the referee's name."""

    foreseeable = True
    name: str


class SettingChanged(ZendoEvent):
    foreseeable = True
    name: str
    value: Any

    def tell(self) -> str:
        match self.value:
            case list():
                value = listed(self.value)
            case bool():
                value = str(self.value).lower()
            case _:
                value = f"{self.value:,.7g}"
        return f"The setting {self.name} is now {value}."


class SeekerJoined(ZendoEvent):
    foreseeable = True
    name: str
    place: int

    def tell(self) -> str:
        return f"{self.name} joins the Seekers."


class SeekerLeft(ZendoEvent):
    foreseeable = True
    name: str

    def tell(self) -> str:
        return f"{self.name} leaves the Seekers."


class GameEnded(ZendoEvent):
    def tell(self) -> str:
        return "The game is over."


# A round


class RoundOpened(ZendoEvent):
    foreseeable = True
    number: int
    nature: str
    gems: dict[str, int]

    def tell(self) -> str:
        return (
            f"Round {self.number} has {named(self.nature)} as Nature, "
            f"and {listed(self.gems)} seeking."
        )


class RuleChosen(ForNature):
    minor = True
    foreseeable = True
    text: str
    tree: Tree | None
    known_to: tuple[str, ...] = ()

    def tell(self) -> str:
        return f'Your rule, which is secret, is "{self.text}".'


class OpenerChosen(ForNature):
    minor = True
    foreseeable = True
    fits: bool
    text: str

    def tell(self) -> str:
        return f"Your {'Example' if self.fits else 'Non-Example'} will be: {self.text}."


class DrawKept(ZendoEvent):
    """A sealed draw, to be opened with the rule."""

    number: int
    salt: str = ""


class RoundBegan(ZendoEvent):
    version = 2
    number: int
    hash: str
    stars: float | None = None
    by_bottoms: bool = False

    @classmethod
    def upgrade(cls, version: int, fields: dict[str, Any]) -> dict[str, Any]:
        return fields | {"by_bottoms": True}

    def tell(self) -> str:
        return f"Round {self.number} begins. The hash of its rule is {self.hash}."


class Placing(BaseModel):
    """An arrangement and its stone, as the log keeps them."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    text: str
    pyramids: int
    fits: bool
    origin: Origin
    by: str = ""


class Placed(ZendoEvent):
    reveals = True
    number: int
    entry: Placing

    def tell(self) -> str:
        entry = self.entry
        what = {
            "graded": f"{entry.by}'s arrangement",
            "counterexample": "The counterexample",
        }.get(entry.origin, f"The {entry.origin}")
        verdict = "fits the rule" if entry.fits else "does not fit the rule"
        return f"{what} {verdict}, so No. {self.number} is {stone(entry.fits)}: {entry.text}."


class NewsSent(ZendoEvent):
    """The moves that were made without turns have been mailed to everyone."""

    #: The first arrangement that was news.
    since: int


class Hinted(ZendoEvent):
    foreseeable = True
    reveals = True
    text: str
    asked_by: str = ""

    def tell(self) -> str:
        asked = f"{self.asked_by} asks for a hint. " if self.asked_by else ""
        return f'{asked}Nature hints: "{self.text}"'


class GaveUp(ZendoEvent):
    foreseeable = True
    by: str

    def tell(self) -> str:
        return f"{self.by} gives up."


class Won(ZendoEvent):
    by: str
    #: The solver proved it for arrangements of up to this many pyramids; else Nature conceded.
    proved_to: int | None

    def tell(self) -> str:
        if self.proved_to is None:
            return f"Nature concedes: {self.by} has found the rule, and wins the round."
        return (
            f"{self.by} has found the rule, and wins the round: no arrangement of up to "
            f"{self.proved_to} pyramids tells the two apart."
        )


class RuleOpened(ZendoEvent):
    reveals = True
    text: str
    salt: str

    def tell(self) -> str:
        return f'The rule was "{self.text}".'


class RoundDropped(ZendoEvent):
    """It ended before it began, so it has no rule to open."""

    def tell(self) -> str:
        return "The round is called off."


class Declined(ZendoEvent):
    foreseeable = True
    by: str
    automatic: bool = False

    def tell(self) -> str:
        if self.automatic:
            return f"{self.by} is deemed to decline to ascend (automatic)."
        return f"{self.by} declines to ascend."


# A turn


class TurnBegan(ZendoEvent):
    foreseeable = True
    seeker: str


class MoveSpent(ZendoEvent):
    """Without turns, it stands for one."""

    foreseeable = True
    by: str
    day: date


class Passed(ZendoEvent):
    foreseeable = True
    by: str
    automatic: bool = False

    def tell(self) -> str:
        if self.automatic:
            return f"{self.by}'s time ran out, and the turn passes (automatic)."
        return f"{self.by} passes."


class GradeAsked(ZendoEvent):
    minor = True
    foreseeable = True
    by: str
    text: str

    def tell(self) -> str:
        return f"{self.by} asks Nature to grade: {self.text}."


class EventCalled(ZendoEvent):
    minor = True
    foreseeable = True
    by: str

    def tell(self) -> str:
        return f"{self.by} calls for an Event."


class EventShown(ZendoEvent):
    number: int
    text: str
    automatic: bool = False

    def tell(self) -> str:
        why = " Nature's time ran out, so the program built it (automatic)." * self.automatic
        return f"Event {self.number} is: {self.text}.{why}"


class EventsCounted(ZendoEvent):
    """After an undo, so that a late reply to one Event can't be taken for the next."""

    number: int


class EventGraded(ForNature):
    minor = True
    fits: bool

    def tell(self) -> str:
        return f"Your sealed grade for the Event is {stone(self.fits)}."


class Predicted(ZendoEvent):
    minor = True
    by: str
    event: int
    fits: bool

    def audience(self) -> tuple[str, ...]:
        return (self.by,)

    def tell(self) -> str:
        return f"Your sealed prediction for Event {self.event} is {stone(self.fits)}."


class Abstained(ZendoEvent):
    minor = True
    by: str
    event: int

    def tell(self) -> str:
        return f"{self.by} is away, and does not predict Event {self.event} (automatic)."


class PredictionsClosed(ZendoEvent):
    event: int
    missing: list[str]

    def tell(self) -> str:
        if self.missing:
            late = listed(self.missing, "or")
            return (
                f"Time ran out on Event {self.event}, with no prediction from {late} (automatic)."
            )
        return f"All predictions for Event {self.event} are in."


class PredictionsRevealed(ZendoEvent):
    reveals = True
    predictions: dict[str, bool]
    earned: list[str]

    def tell(self) -> str:
        sides = [
            f"{listed(names)} said {stone(side)}"
            for side in (True, False)
            if (names := [name for name, fits in self.predictions.items() if fits == side])
        ]
        verb = "each earn" if len(self.earned) > 1 else "earns"
        gems = f"{listed(self.earned) or 'Nobody'} {verb} a Guessing Gem."
        return f"{'; '.join(sides)}. {gems}" if sides else gems


class Guessed(ZendoEvent):
    by: str
    text: str
    tree: Tree | None
    #: It takes the place of their guess that was waiting for Nature.
    reworded: bool = False
    at: datetime | None = None

    def tell(self) -> str:
        guessed = (
            f'{self.by} {"rewords the guess as" if self.reworded else "guesses"} "{self.text}"'
        )
        if self.tree is None:
            return f"{guessed}, which goes to Nature as it is."
        reading = echo(from_json(self.tree))
        return f"{guessed}." if reading == self.text else f"{guessed}, read as: {reading}."


class GuessTranslated(ZendoEvent):
    tree: Tree

    def tell(self) -> str:
        return f"Nature takes the guess to mean: {echo(from_json(self.tree))}."


class ProofGivenUp(ZendoEvent):
    reveals = True

    def tell(self) -> str:
        return "The program could neither refute the guess nor prove it, so Nature must judge."


class GuessRefuted(ZendoEvent):
    reveals = True
    by: str
    number: int
    #: It took a new arrangement, and so costs the gem.
    spent: bool

    def tell(self) -> str:
        if self.spent:
            return f"No. {self.number} refutes the guess, and {self.by}'s gem is spent."
        return (
            f"No. {self.number}, already on the board, refutes the guess. "
            f"{self.by} keeps the gem and the turn."
        )


class GuessReturned(ZendoEvent):
    by: str

    def tell(self) -> str:
        return (
            f"Nature's time ran out, so {self.by} keeps the gem and the turn, "
            "and may put the guess another way (automatic)."
        )


class GuessWithdrawn(ZendoEvent):
    foreseeable = True
    by: str
    at: datetime | None = None

    def tell(self) -> str:
        return f"{self.by} withdraws the guess, and keeps the gem and the turn."
