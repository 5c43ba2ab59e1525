"""Events that make a proposal, and that follow its adoption."""

from collections.abc import Iterator
from typing import Any

from scribe.game import Record
from scribe.nomic.events.event import NomicEvent
from scribe.nomic.model.changes import Posting
from scribe.nomic.model.proposals import Proposal
from scribe.nomic.model.state import State


class Proposed(NomicEvent):
    version = 2
    foreseeable = True
    alters = ("proposals", "next_proposal", "turn_proposal", "overdue")
    proposal: Posting

    @classmethod
    def upgrade(cls, version: int, fields: dict[str, Any]) -> dict[str, Any]:
        """Version 1 held the live proposal, with its empty ballot box."""
        live = fields["proposal"]
        posted = {name: value for name, value in live.items() if name in Posting.model_fields}
        return {"proposal": posted | {"takes_turn": not live["floating"]}}

    def tell(self) -> str:
        posting = self.proposal
        verb = "revises" if posting.revisions else "floats" if posting.floating else "makes"
        return f"{posting.by} {verb} {posting}."

    def alters_entry(self) -> dict[str, int]:
        return {"proposals": self.proposal.number}

    def opened(self) -> Proposal:
        return Proposal.model_validate(self.proposal.model_dump())

    def apply(self, state: State) -> None:
        number = self.proposal.number
        state.proposals[number] = self.opened()
        state.next_proposal = max(state.next_proposal, number + 1)
        if self.proposal.revisions:
            state.proposals = dict(sorted(state.proposals.items()))
        if self.proposal.takes_turn:
            state.turn_proposal = number
            state.overdue.pop(f"turn {state.turn}", None)


class Noted(NomicEvent):
    foreseeable = True
    alters = ("proposals",)
    proposal: int
    by: str
    text: str

    def tell(self) -> str:
        return f"{self.by} adds a note to Proposal {self.proposal}: “{self.text}”"

    def apply(self, state: State) -> None:
        proposal = state.proposals[self.proposal]
        proposal.note = f"{proposal.note}\n\n{self.text}".strip()


class RevisionBegun(NomicEvent):
    """The sender's next proposal in this message is to take this one's place."""

    lasting = True
    foreseeable = True
    proposal: int


class Superseded(NomicEvent):
    """It makes room for its revision, and its ballots are never opened."""

    foreseeable = True
    proposal: int

    def apply(self, state: State) -> None:
        _forget(state, self.proposal)
        if state.turn_proposal == self.proposal:
            state.turn_proposal = None


class TookEffect(NomicEvent):
    proposal: int
    rule: int = 0
    """The rule that it made."""

    def apply(self, state: State) -> None:
        proposal = state.proposals[self.proposal]
        made = {"in_force": True, "held": "", "rule": self.rule or proposal.rule}
        state.proposals[self.proposal] = proposal.model_copy(update=made)


class ChangeHeld(NomicEvent):
    proposal: int
    why: str

    def tell(self) -> str:
        return f"Proposal {self.proposal} waits for the Scribe: {self.why}."

    def apply(self, state: State) -> None:
        state.proposals[self.proposal].held = self.why


class ProposalFiled(NomicEvent):
    foreseeable = True
    proposal: int
    rule: int | None = None
    """The rule that it made."""

    def file(self, state: State) -> Iterator[Record]:
        proposal = state.proposals[self.proposal]
        filed = proposal.model_copy(update={"rule": self.rule or proposal.rule, "held": ""})
        yield Record("proposals", str(self.proposal), filed.model_dump(mode="json"))

    def apply(self, state: State) -> None:
        _forget(state, self.proposal)


def _forget(state: State, number: int) -> None:
    del state.proposals[number]
    for clock in ("vote", "certain"):
        state.overdue.pop(f"{clock} {number}", None)
