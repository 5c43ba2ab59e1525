"""What a Seeker does with a turn."""

from scribe.game import Action, Context, Move, Play, Refusal, Says, counted, listed
from zendo_pbm.arrangement import Arrangement
from zendo_pbm.echo import echo
from zendo_pbm.english.reader import Reading, Unread
from zendo_pbm.grading import fits
from zendo_pbm.notation import contacts, describe
from zendo_pbm.play import events as e
from zendo_pbm.play.judging import judge
from zendo_pbm.play.prophecy import build_event
from zendo_pbm.play.rounds import next_turn, place
from zendo_pbm.play.state import PROGRAM, State, stone
from zendo_pbm.play.waits import waiting_for
from zendo_pbm.play.words import arrangement_in, attempt, reading_of
from zendo_pbm.rule import to_json

FREE = "Meanwhile `board` and `read RULE` are free."


def check_seeker(state: State, move: Move) -> None:
    if move.by == state.round.nature:
        raise Refusal(
            "That is a Seeker's move, and you are Nature. Your commands start `nature`.",
            offer="" if move.proxy else f"nature {move.line}",
        )
    if move.by not in state.gems:
        raise Refusal(f"That is a Seeker's move, and {move.by} is not one.")


def _take_turn(state: State, move: Move, context: Context) -> Play:
    check_seeker(state, move)
    round, settings = state.round, state.settings
    if not round.live or (settings.turns and (round.phase, round.to_play) != ("playing", move.by)):
        raise Refusal(f"{waiting_for(state)} {FREE}")
    if settings.turns:
        return
    if not state.moves_left(move.by, context.today):
        raise Refusal(
            f"You have made today's {counted(settings.moves_per_day, 'move')}, and may move again "
            f"tomorrow. You can still predict. {FREE}"
        )
    yield e.MoveSpent(by=move.by, day=context.today)


def grade(state: State, move: Move, context: Context) -> Play:
    yield from _take_turn(state, move, context)
    round = state.round
    arrangement = arrangement_in(move["arrangement"], "grade", state)
    text, rule = describe(arrangement), round.rule
    if round.request_of(move.by):
        raise Refusal(f"Nature has yet to grade your last arrangement. {FREE}")
    if round.prophecy and _pyramids(arrangement) == _pyramids(round.recall(round.prophecy.text)):
        raise Refusal(
            f"Those are the pyramids of Event {round.prophecy.number}, whose stone is sealed "
            "until all have predicted. Build something else."
        )
    yield Says(f"You build: {text}.")
    if meetings := contacts(arrangement):
        yield Says(f"Piles meet on the ground, so {listed(meetings)}.")
    if rule is None:
        yield Says("Nature will grade it.")
        yield e.GradeAsked(by=move.by, text=text)
        return
    context.unforeseeable()
    verdict = fits(arrangement, rule)
    yield place(state, arrangement, verdict, "graded", move.by)
    yield Says(f"It {'fits' if verdict else 'does not fit'} the rule: a {stone(verdict)} stone.")
    yield from next_turn(state)


def _pyramids(arrangement: Arrangement) -> list[tuple[str, str, str]]:
    return sorted((each.size, each.colour, each.pose) for each in arrangement.pyramids)


def call_event(state: State, move: Move, context: Context) -> Play:
    yield from _take_turn(state, move, context)
    if state.round.call:
        raise Refusal(f"There is one Event at a time. {waiting_for(state)}")
    yield Says("You call for an Event, which every Seeker may predict.")
    yield e.EventCalled(by=move.by)
    if state.round.nature == PROGRAM:
        yield from build_event(state, context)


def guess(state: State, move: Move, context: Context) -> Play:
    round, text = state.round, move["rule"]
    reworded = round.guess_of(move.by) is not None
    if not reworded:
        yield from _take_turn(state, move, context)
    if not state.gems[move.by]:
        raise Refusal(
            "A guess takes a Guessing Gem, and you have none. Send `event`, and predict it "
            "rightly.",
            choices=[] if round.call else [Action("Call an Event", "event")],
        )
    reading: Reading | Unread
    if round.nature == PROGRAM:
        reading = reading_of(text, "guess", state, context, "You keep your gem and your turn.")
    else:
        reading = attempt(text, "guess", state, context)
    if isinstance(reading, Unread):
        yield Says(
            f"{reading.reason} So your guess goes to Nature, to translate or judge. Until then you "
            f"can explain it with `tell {round.nature} ...`, or reword it with another `guess`."
        )
        yield e.Guessed(by=move.by, text=text, tree=None, reworded=reworded, at=context.now)
        return
    yield Says(f"I read your guess as: {echo(reading.rule)}.")
    tree = to_json(reading.rule)
    yield e.Guessed(by=move.by, text=text, tree=tree, reworded=reworded, at=context.now)
    made = round.guess_of(move.by)
    assert made
    yield from judge(state, made, context)


def withdraw(state: State, move: Move, context: Context) -> Play:
    if not state.round.guess_of(move.by):
        raise Refusal("No guess of yours is waiting for Nature.")
    yield Says("You withdraw your guess, and keep your gem and your turn.")
    yield e.GuessWithdrawn(by=move.by, at=context.now)


def pass_turn(state: State, move: Move, context: Context) -> Play:
    if not state.settings.turns:
        raise Refusal("This game has no turns, so nobody waits for you and there is none to pass.")
    yield from _take_turn(state, move, context)
    yield Says("You pass.")
    yield e.Passed(by=move.by)
    yield from next_turn(state)


def read_back(state: State, move: Move, context: Context) -> Play:
    reading = reading_of(move["rule"], "read", state, context)
    yield Says(f"I read that as: {echo(reading.rule)}.")
