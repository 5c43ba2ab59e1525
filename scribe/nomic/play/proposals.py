"""Making, revising and withdrawing proposals, on a turn or floating."""

from collections.abc import Callable
from dataclasses import replace

from scribe.game import Context, Move, Play, Refusal, Says, counted, listed
from scribe.game.words import one_line
from scribe.nomic.english.read_back import is_compiled, is_from_text
from scribe.nomic.events.proposals import Noted, ProposalFiled, Proposed, RevisionBegun, Superseded
from scribe.nomic.events.votes import Withdrawn
from scribe.nomic.law import automating, drafting, hooks, installing, trial
from scribe.nomic.law.mechanism_input import of_proposal
from scribe.nomic.law.mechanism_output import Motion
from scribe.nomic.model.changes import Change, Posting
from scribe.nomic.model.proposals import Proposal
from scribe.nomic.model.state import State
from scribe.nomic.play import tallying, turns, voting
from scribe.nomic.sandbox.declarations import declarations

MOST_OPEN = 200
MOST_BALLOTS = 20_000
"""In all the votes that wait. One move may close them all, and each is a mail to everyone."""
LONGEST_NOTE = 5000

Drafting = Callable[[State, Move], Change]


def propose(state: State, move: Move, context: Context) -> Play:
    return submit(state, move, context, drafting.new)


def amend(state: State, move: Move, context: Context) -> Play:
    return submit(state, move, context, drafting.amend)


def edit(state: State, move: Move, context: Context) -> Play:
    return submit(state, move, context, drafting.edit)


def repeal(state: State, move: Move, context: Context) -> Play:
    return submit(state, move, context, drafting.repeal)


def mutate(state: State, move: Move, context: Context) -> Play:
    return submit(state, move, context, drafting.mutate)


def repeal_or_mutate(state: State, move: Move, context: Context) -> Play:
    names_a_word = "old" in move.slots or "after" in move.slots
    return (mutate if names_a_word else repeal)(state, move, context)


def make_motion(state: State, move: Move, motion: Motion, context: Context) -> Play:
    def draft(state: State, move: Move) -> Change:
        title = drafting.checked_title(motion.title) or "A motion"
        change = Change(kind="motion", title=title)
        if motion.rule:
            change = drafting.of_rule("motion", title, state.rule(motion.rule))
        return change.model_copy(update={"text": motion.text})

    return submit(state, move, context, draft)


def submit(
    state: State,
    move: Move,
    context: Context,
    draft: Drafting,
    parts: Callable[[], list[Change]] = list,
) -> Play:
    old = _being_revised(state, context)
    floats = old.floating if old else "floating" in move.slots and state.procedure("turns")
    if old:
        yield Superseded(proposal=old.number)
    _check_may_propose(state, move.by, floats)
    change, *changes = (
        _with_examples(state, each, move.by, context) for each in (draft(state, move), *parts())
    )
    texts = "\n\n".join(part.text for part in changes if part.kind in ("new", "amend"))
    posting = Posting(
        **dict(change) | ({"text": texts} if changes else {}),
        number=old.number if old else state.next_proposal,
        by=move.by,
        parts=tuple(changes),
        floating=floats,
        takes_turn=not floats and state.procedure("turns"),
        turn=state.turn,
        at=context.now,
        voters=list(state.players),
        revisions=old.revisions + 1 if old else 0,
    )
    yield from _post(state, Proposed(proposal=_with_warning(state, posting, context)), context)


def note(state: State, move: Move, context: Context) -> Play:
    made = [event.proposal for event in context.this_move if isinstance(event, Proposed)]
    if not made or made[-1].number not in state.proposals:
        raise Refusal(
            "A note goes under a proposal, in the same message. To talk to everyone, use `say`.",
            offer=f"say {move['text']}",
        )
    text, held = context.unsealed(move.by, move["text"])
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"A note may have {LONGEST_NOTE:,} characters. Send the rest with `say`.")
    if text:
        yield Says(f"Your note is posted with Proposal {made[-1].number}, and is no part of it.")
        yield Noted(proposal=made[-1].number, by=move.by, text=text)
    if held:
        kept = listed(f"“{one_line(sentence, 80)}”" for sentence in held[:5])
        yield Says(f"I kept back {kept}, which may be a sealed move. It was not played.")


def withdraw(state: State, move: Move, context: Context) -> Play:
    proposal = _own_open_proposal(state, move, context, "withdrawn")
    yield Says(f"You withdraw {proposal}.{' Your turn goes on.' * proposal.takes_turn}")
    yield Withdrawn(proposal=proposal.number, by=move.by)
    yield ProposalFiled(proposal=proposal.number)


def revise(state: State, move: Move, context: Context) -> Play:
    """With a text of its own it is the whole revision. Otherwise the next proposal is."""
    proposal = _own_open_proposal(state, move, context, "revised")
    if move.body and proposal.kind not in ("new", "amend"):
        raise Refusal(
            f"Put the whole new proposal under `revise {proposal.number}`, command and all."
        )
    if not move.body:
        yield Says(f"The proposal below takes the place of {proposal}.")
    yield RevisionBegun(proposal=proposal.number)
    if move.body:
        title = proposal.title if proposal.kind == "new" else proposal.new_title
        again = replace(move, slots={"title": title, "rule": str(proposal.rule)})
        yield from (propose if proposal.kind == "new" else amend)(state, again, context)


def _own_open_proposal(state: State, move: Move, context: Context, done: str) -> Proposal:
    if not state.procedure("withdrawing"):
        raise Refusal(
            f"No rule in force lets a proposal be {done}. Just after sending one you can take it "
            f"back with `oops`, and later {context.referee} can void it."
        )
    proposal = voting.open_proposal(state, move.number("proposal"), context)
    if proposal.by != move.by:
        raise Refusal(f"{proposal} is {proposal.by}'s, and can be {done} by nobody else.")
    if proposal.uncounted:
        raise Refusal(f"The vote on {proposal} is closed, and waits for the Scribe's count.")
    return proposal


def _being_revised(state: State, context: Context) -> Proposal | None:
    marks = (e for e in reversed(context.this_move) if isinstance(e, RevisionBegun | Proposed))
    last = next(marks, None)
    proposal = state.proposals.get(last.proposal) if isinstance(last, RevisionBegun) else None
    return proposal if proposal and proposal.status == "open" else None


def _check_may_propose(state: State, player: str, floating: bool) -> None:
    has_turns = state.procedure("turns")
    if floating and not state.allows("floating"):
        raise Refusal(
            "No rule in force lets a proposal float. Send it on your turn, without `float`."
        )
    waiting, room = len(state.proposals), min(MOST_OPEN, MOST_BALLOTS // len(state.players))
    if (floating or not has_turns) and waiting >= room:
        raise Refusal(f"{waiting} proposals are waiting. Send it again when some are decided.")
    if not has_turns:
        most = state.procedure("pending")
        if sum(each.by == player for each in state.open_proposals()) >= most:
            raise Refusal(
                f"You may have {counted(most, 'proposal')} open at a time{state.cite('pending')}. "
                "Send it again when a vote has closed."
            )
    elif not floating:
        if not state.allows("proposing"):
            advice = " Put `float` before it." if state.allows("floating") else ""
            raise Refusal(f"No rule in force lets a player propose on their turn.{advice}")
        turns.check_turn_is_free(state, player, "proposing")


def _with_examples(state: State, change: Change, by: str, context: Context) -> Change:
    code = change.code or change.reading
    if not is_compiled(code):
        return change
    rule = installing.fitted(
        state.rules.get(change.rule) or installing.blank(state, change.text), code
    )
    return change.model_copy(update={"examples": trial.examples(state, rule, by, context)})


def _with_warning(state: State, posting: Posting, context: Context) -> Posting:
    if posting.kind == "mutate" and tallying.nays_adopt(state, posting, context):
        warning = "Take care: even Nays count towards adopting it. To oppose it, abstain."
    elif _ends_proposing(state, posting):
        warning = "Take care: without what it repeals, no rule lets anyone make another proposal."
    else:
        return posting
    return posting.model_copy(update={"outlook": f"{warning} {posting.outlook}"})


def _ends_proposing(state: State, posting: Posting) -> bool:
    def may_propose(under: State) -> bool:
        return not under.procedure("turns") or under.allows("proposing") or under.allows("floating")

    gone = {change.rule for change in posting.changes if change.kind == "repeal"}
    left = {number: rule for number, rule in state.rules.items() if number not in gone}
    return may_propose(state) and not may_propose(state.model_copy(update={"rules": left}))


def _what_is_unread(state: State, proposal: Proposal) -> Play:
    for change in proposal.changes:
        old = state.rules.get(change.rule)
        by_hand = old and old.code and not is_from_text(old.code)
        if (
            change.kind in ("new", "amend", "mutate")
            and not (change.code or change.reading or by_hand)
            and (why := automating.why_unread(state, change.text, change.rule))
        ):
            yield Says(
                f"The program can't run its text. {why} In a proposal, they go under a line "
                f"`effect`."
            )
            return


def _post(state: State, proposed: Proposed, context: Context) -> Play:
    proposal = proposed.opened()
    verb = "revise" if proposal.revisions else "float" if proposal.floating else "make"
    cleared = " The ballots on it are cleared." if proposal.revisions else ""
    yield Says(f"You {verb} {proposal}.{cleared}")
    yield from _what_is_unread(state, proposal)
    for part in (each for each in proposal.parts if each.kind != "act"):
        # A rule that forbids some change knows nothing of bills, and must not be got round by one.
        alone = of_proposal(proposal.model_copy(update=dict(part) | {"parts": ()}))
        for rule in state.hooked("before_propose"):
            hooks.foresee(state, rule, "before_propose", [alone], context)
    yield from hooks.run(state, context, "before_propose", of_proposal(proposal))
    yield proposed
    yield from hooks.run(state, context, "after_propose", of_proposal(proposal))
    for change in (each for each in proposal.changes if each.code is not None):
        yield from installing.warnings(state, declarations(change.code or ""), change.text)
