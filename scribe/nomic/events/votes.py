"""Events in the vote on a proposal."""

from datetime import datetime
from typing import Any, ClassVar

from pydantic import Field

from scribe.game import counted, listed
from scribe.moved import names_of
from scribe.nomic.events.event import NomicEvent, under
from scribe.nomic.model.ballots import Pledge, Secrecy
from scribe.nomic.model.proposals import ABSTAIN, Proposal, Status
from scribe.nomic.model.state import State


class _InOneVote(NomicEvent):
    """It leaves every other proposal as it was."""

    alters: ClassVar[tuple[str, ...]] = ("proposals",)
    proposal: int

    def alters_entry(self) -> dict[str, int]:
        return {"proposals": self.proposal}


class BallotSealed(_InOneVote):
    """The private half of a vote, whatever its secrecy."""

    foreseeable = True
    player: str
    word: str
    pledge: Pledge | None = None
    secrecy: Secrecy | None = None

    def audience(self) -> tuple[str, ...]:
        return (self.player,)

    def apply(self, state: State) -> None:
        proposal, name = state.proposals[self.proposal], self.player
        if name in proposal.automatic:
            proposal.automatic.remove(name)
        elif name in proposal.ballots:
            proposal.revotes[name] = proposal.revotes.get(name, 0) + 1
        proposal.ballots[name], proposal.unchecked = self.word, True
        proposal.secrecy = self.secrecy or "sealed"
        proposal.pledges.pop(name, None)
        if self.pledge:
            proposal.pledges[name] = self.pledge


class Voted(NomicEvent):
    """The public half of a vote."""

    minor = True
    foreseeable = True
    alters = ()
    proposal: int
    player: str
    cast: str = ""
    """The ballot, if it is open."""
    again: bool = False

    def tell(self) -> str:
        deed = "changes their vote" if self.again else "votes"
        return f"{self.player} {deed} on Proposal {self.proposal}{self.cast and ': '}{self.cast}."


class Deemed(_InOneVote):
    foreseeable = True
    player: str
    rule: int | None = None

    def tell(self) -> str:
        deemed = f"{self.player} is deemed to abstain on Proposal {self.proposal}"
        return f"{deemed}: an automatic abstention{under(self.rule)}."

    def apply(self, state: State) -> None:
        proposal = state.proposals[self.proposal]
        proposal.ballots[self.player] = ABSTAIN
        deemed = [*proposal.automatic, self.player]
        proposal.automatic = [name for name in proposal.voters if name in deemed]


class OutlooksOutdated(NomicEvent):
    """Something has happened that may change how these votes count."""

    alters = ("proposals",)
    proposals: list[int]

    def apply(self, state: State) -> None:
        for number in self.proposals:
            state.proposals[number].unchecked = True


class OutlookChecked(_InOneVote):
    """Logged whatever the answer, so that the log's length says nothing of it."""

    alters = ("proposals", "overdue")
    certain: bool
    unknowable: bool = False

    def audience(self) -> tuple[str, ...]:
        return ()

    def apply(self, state: State) -> None:
        proposal = state.proposals[self.proposal]
        proposal.certain, proposal.unchecked = self.certain, False
        proposal.unknowable = self.unknowable
        if not self.certain:
            state.overdue.pop(f"certain {self.proposal}", None)


class DeadlineMoved(NomicEvent):
    proposal: int
    minutes: int
    rule: int

    def tell(self) -> str:
        by = f"{counted(abs(self.minutes), 'minute')} {'later' if self.minutes > 0 else 'sooner'}"
        return f"The vote on Proposal {self.proposal} ends {by}{under(self.rule)}."

    def apply(self, state: State) -> None:
        state.proposals[self.proposal].extra_minutes += self.minutes


class VoteClosed(NomicEvent):
    proposal: int
    extra_votes: list[str]
    due: datetime | None
    secrecy: Secrecy | None = None

    def apply(self, state: State) -> None:
        proposal = state.proposals[self.proposal]
        proposal.extra_votes, proposal.due = list(self.extra_votes), self.due
        proposal.certain, proposal.secrecy = False, self.secrecy or "sealed"


class LeftUncounted(NomicEvent):
    reveals = True
    proposal: int

    def tell(self) -> str:
        return f"With no working tally, Proposal {self.proposal} waits for the Scribe's count."

    def apply(self, state: State) -> None:
        state.proposals[self.proposal].uncounted = True


class Decided(NomicEvent):
    reveals = True
    proposal: int
    title: str
    by: str
    adopted: bool
    votes: dict[str, str]
    automatic: list[str]
    extra_votes: list[str]
    floating: bool
    counts: dict[str, int] = Field(default_factory=dict)
    """In place of `votes`, if those are anonymous."""
    spellings: dict[str, str] = Field(default_factory=dict)
    """The game's own words for the usual votes."""

    def tell(self) -> str:
        spelt = self.spellings.get
        cast = [f"{name} {spelt(word, word)}" for name, word in self.votes.items()]
        cast += [f"{count} {spelt(word, word)}" for word, count in self.counts.items()]
        cast += [f"an extra {spelt(word, word)}" for word in self.extra_votes]
        result = "adopted" if self.adopted else "rejected"
        return f"Proposal {self.proposal} ({self.title}) is {result}: {listed(cast)}."

    def apply(self, state: State) -> None:
        proposal = state.proposals[self.proposal]
        proposal.status = "adopted" if self.adopted else "rejected"
        proposal.ballots, proposal.uncounted = dict(self.votes), False
        if self.counts:
            proposal.counts, proposal.pledges = dict(self.counts), {}
        state.decided.append(self.proposal)


class AwardsBegun(NomicEvent):
    """What follows, up to the next of these, is for this proposal; or with 0, for none."""

    proposal: int


class Overturned(NomicEvent):
    foreseeable = True
    proposal: dict[str, Any]
    """As the archive has it."""

    def tell(self) -> str:
        proposal = Proposal.model_validate(self.proposal)
        return f"{proposal} now stands as {proposal.status}."

    def apply(self, state: State) -> None:
        # Version 1 of the state had neither of these.
        fields = {"takes_turn": not self.proposal["floating"], "secrecy": "sealed", **self.proposal}
        proposal = Proposal.model_validate(fields)
        state.proposals[proposal.number] = proposal


class TokenDrawn(NomicEvent):
    proposal: int
    token: str
    rule: int

    def tell(self) -> str:
        return f"The token for Proposal {self.proposal} is {self.token}{under(self.rule)}."

    def apply(self, state: State) -> None:
        state.proposals[self.proposal].token = self.token


class Voided(NomicEvent):
    foreseeable = True
    proposal: int

    def tell(self) -> str:
        return f"Proposal {self.proposal} is void."

    def apply(self, state: State) -> None:
        _strike_out(state, self.proposal, "void")


class Withdrawn(NomicEvent):
    foreseeable = True
    proposal: int
    by: str

    def tell(self) -> str:
        return f"{self.by} withdraws Proposal {self.proposal}."

    def apply(self, state: State) -> None:
        _strike_out(state, self.proposal, "withdrawn")


def _strike_out(state: State, number: int, status: Status) -> None:
    proposal = state.proposals[number]
    if proposal.status == "open":
        # There was no tally, so its ballots are never opened.
        proposal.ballots, proposal.automatic, proposal.extra_votes = {}, [], []
        proposal.pledges = {}
    proposal.status, proposal.held, proposal.certain = status, "", False
    state.decided = [each for each in state.decided if each != number]
    if state.turn_proposal == number:
        state.turn_proposal = None


__getattr__ = names_of(__name__)
