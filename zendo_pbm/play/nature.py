"""What a person does as Nature."""

import re

from scribe.game import Action, Context, Move, Play, Refusal, Says, pick
from zendo_pbm.arrangement import Arrangement
from zendo_pbm.echo import echo
from zendo_pbm.grading import fits
from zendo_pbm.inventing.difficulty import stars_of
from zendo_pbm.inventor import STARS, opener
from zendo_pbm.notation import describe, recall
from zendo_pbm.play import events as e
from zendo_pbm.play import judging, prophecy, rounds
from zendo_pbm.play.state import Request, State, stone
from zendo_pbm.play.waits import waiting_for
from zendo_pbm.play.words import arrangement_and_stone, arrangement_in, free_text, reading_of
from zendo_pbm.rule import Rule, negation, to_json
from zendo_pbm.solving.solver import Impossible, OutOfBudget, example

FAIR_LENGTH = 10
MOST_HINTS = 30
OPENERS = {True: "Example", False: "Non-Example"}


def _check_nature(state: State, move: Move) -> None:
    if move.by != state.round.nature:
        raise Refusal(f"Only Nature may send that, and Nature is {e.named(state.round.nature)}.")


def _check_setting_up(state: State, move: Move) -> None:
    _check_nature(state, move)
    if state.round.opened:
        raise Refusal(f"This round is over. {waiting_for(state)}")
    if state.round.hash:
        raise Refusal("The round has begun, and its rule and openers can't be changed.")


def _rule_for(state: State, move: Move, context: Context) -> Rule | None:
    """The rule, for a check whose result the sender will read."""
    secret = state.round.secret
    if secret is None or secret.tree is None:
        return None
    # Otherwise a referee who is also a Seeker could grade arrangements for free, and unseen.
    if move.proxy and context.referee not in secret.known_to:
        raise Refusal(
            f"My answer would tell you something of the rule, so {move.by} must send that."
        )
    context.unforeseeable()
    return secret.rule


def _without_reason(text: str) -> str:
    return re.split(r",? because\b", text, maxsplit=1, flags=re.IGNORECASE)[0]


# Setting up


def set_rule(state: State, move: Move, context: Context) -> Play:
    _check_setting_up(state, move)
    advice = "To grade and judge it yourself instead, send `nature secret` and the rule."
    text = _without_reason(move["rule"])
    reading = reading_of(text, "nature rule", state, context, advice)
    yield Says(f"I read your rule as: {echo(reading.rule)}.")
    stash, budget = state.stash, state.settings.proof_budget
    for rule, fault in ((reading.rule, "No"), (negation(reading.rule), "Every")):
        found = context.work(example, rule, stash, budget)
        if isinstance(found, Impossible):
            raise Refusal(
                f"{fault} arrangement of up to {stash.cap} pyramids fits that rule, so there would "
                "be nothing to discover. Choose one that some fit and some don't."
            )
        if isinstance(found, OutOfBudget):
            raise Refusal(f"I can't tell that both stones are possible under that rule. {advice}")
    yield Says(
        f"I rate it {context.work(stars_of, reading.rule, stash):g} out of {max(STARS):g} stars "
        "for difficulty."
    )
    if reading.length > FAIR_LENGTH:
        yield Says(
            f"Warning: that is {reading.length} words, and a rule of over ten words is often too "
            "hard to be fun. You may send another."
        )
    yield _chosen(move, context, text, reading.rule)


def set_secret(state: State, move: Move, context: Context) -> Play:
    _check_setting_up(state, move)
    yield Says("Your rule is sealed. You will grade every arrangement and judge every guess.")
    yield _chosen(move, context, free_text(move["rule"]), None)


def _chosen(move: Move, context: Context, text: str, rule: Rule | None) -> e.RuleChosen:
    known_to = (move.by, context.referee) if move.proxy else (move.by,)
    return e.RuleChosen(nature=move.by, text=text, tree=to_json(rule), known_to=known_to)


def set_example(state: State, move: Move, context: Context) -> Play:
    return _set_opener(state, move, context, True)


def set_non_example(state: State, move: Move, context: Context) -> Play:
    return _set_opener(state, move, context, False)


def _set_opener(state: State, move: Move, context: Context, verdict: bool) -> Play:
    _check_setting_up(state, move)
    arrangement = arrangement_in(
        _without_reason(move["arrangement"]), f"nature {OPENERS[verdict].lower()}", state
    )
    yield Says(f"The {OPENERS[verdict]} will be: {describe(arrangement)}.")
    _check_opener(arrangement, verdict, _rule_for(state, move, context))
    yield e.OpenerChosen(nature=move.by, fits=verdict, text=describe(arrangement))


def _check_opener(arrangement: Arrangement, verdict: bool, rule: Rule | None) -> None:
    if rule is not None and fits(arrangement, rule) != verdict:
        name, wrong = OPENERS[verdict], "does not fit" if verdict else "fits"
        raise Refusal(
            f"The {name} {wrong} your rule. Send another with `nature {name.lower()} ARRANGEMENT`."
        )


def begin(state: State, move: Move, context: Context) -> Play:
    _check_setting_up(state, move)
    round = state.round
    if round.secret is None:
        raise Refusal("First choose a rule: `nature rule RULE`, or `nature secret TEXT`.")
    given = {
        side: recall(round.openers[stone(side)]) for side in OPENERS if stone(side) in round.openers
    }
    rule = round.rule
    if rule is None and len(set(given.values())) < len(OPENERS):
        raise Refusal(
            "Only you can judge this rule, so I need two different openers from you: "
            "`nature example ARRANGEMENT` and `nature non-example ARRANGEMENT`."
        )
    yield Says(f"Round {round.number} begins.")
    context.unforeseeable()
    for verdict, arrangement in given.items():
        _check_opener(arrangement, verdict, rule)

    draw = context.dice.sealed(purpose=f"Round {round.number}'s salt, and any opener that I build")
    for verdict, name in OPENERS.items():
        if rule is not None and verdict not in given:
            built = context.work(opener, draw.seed, rule, verdict, state.stash)
            if built is None:
                raise Refusal(f"I can build no {name}. Send `nature {name.lower()} ARRANGEMENT`.")
            given[verdict] = built
    yield from rounds.begin(state, draw, given[True], given[False])


# During the round


def hint(state: State, move: Move, context: Context) -> Play:
    _check_nature(state, move)
    if state.round.opened:
        raise Refusal("The rule is out, so it needs no hint.")
    if len(state.round.hints) >= MOST_HINTS:
        raise Refusal(f"A round may have {MOST_HINTS} hints. To end it, send `nature reveal`.")
    yield Says("Your hint goes to everyone.")
    yield e.Hinted(text=free_text(move["text"]))


def show_event(state: State, move: Move, context: Context) -> Play:
    _check_nature(state, move)
    if not state.round.event_called:
        raise Refusal(f"No Event is waiting to be built. {waiting_for(state)}")
    arrangement, verdict = arrangement_and_stone(
        _without_reason(move["arrangement"]), "nature event", state
    )
    yield Says(f"The Event is: {describe(arrangement)}.")
    if verdict is not None:
        _check_stone(arrangement, verdict, _rule_for(state, move, context))
    yield prophecy.show(state, arrangement)
    if verdict is not None and state.round.rule is None:
        yield e.EventGraded(nature=move.by, fits=verdict)


def _check_stone(arrangement: Arrangement, verdict: bool, rule: Rule | None) -> None:
    if rule is not None and fits(arrangement, rule) != verdict:
        raise Refusal(
            f"By your rule that arrangement is {stone(not verdict)}. Check it, and resend."
        )


def grade(state: State, move: Move, context: Context) -> Play:
    _check_nature(state, move)
    round, verdict = state.round, move["stone"] in ("white", "yes")
    if request := _to_grade(state, move):
        yield Says(f"You grade {request.by}'s arrangement {stone(verdict)}: {request.text}.")
        yield rounds.place(state, round.recall(request.text), verdict, "graded", request.by)
        yield from rounds.next_turn(state)
    elif round.prophecy and round.rule is None:
        if move.reason and not round.prophecy.closed:
            raise Refusal(
                "A reason goes to everyone, and the Seekers are still predicting. "
                "Send the grade without it."
            )
        yield Says(f"You grade Event {round.prophecy.number} {stone(verdict)}.")
        yield e.EventGraded(nature=move.by, fits=verdict)
        yield from prophecy.settle(state)
    else:
        raise Refusal(f"Nothing is waiting for your grade. {waiting_for(state)}")


def _to_grade(state: State, move: Move) -> Request | None:
    """The arrangement that a grade names, or else the oldest. With none it is for the Event."""
    round = state.round
    if move["event"] or not move["name"]:
        return None if move["event"] or not round.ungraded else round.ungraded[0]
    name = pick(move["name"], state.seekers, "Seeker")
    if request := round.request_of(name):
        return request
    raise Refusal(f"No arrangement of {name}'s is waiting for your grade. {waiting_for(state)}")


# Judging a guess


def _check_judging(state: State, move: Move, context: Context) -> Play:
    """A verdict that may have crossed a change of the guess is refused, but can be offered."""
    _check_nature(state, move)
    guess, changed = judging.pending(state), state.round.guess_changed
    # Our own mail's time is trusted before the sender's clock, which has no fractions of a second.
    seen = move.answers_mail_of or move.written
    if changed and seen and seen < changed.replace(microsecond=0):
        news = f"{guess.by} now guesses “{guess.text}”."
        if not context.preview:
            raise Refusal(f"You may mean an earlier guess. {news}", offer=move.line)
        yield Says(news)


def translate(state: State, move: Move, context: Context) -> Play:
    yield from _check_judging(state, move, context)
    guess = judging.pending(state)
    advice = "Or judge it yourself, with `nature cite`, `nature refute` or `nature concede`."
    rule = reading_of(move["rule"], "nature translate", state, context, advice).rule
    yield Says(f"I now read the guess as: {echo(rule)}.")
    yield e.GuessTranslated(tree=to_json(rule))
    yield from judging.judge(state, guess, context)


def cite(state: State, move: Move, context: Context) -> Play:
    yield from _check_judging(state, move, context)
    guess, board, number = judging.pending(state), state.round.board, move.number("number") or 0
    if not 1 <= number <= len(board):
        raise Refusal(f"The board has Nos. 1 to {len(board)}. Send `board` to see them.")
    _check_refutes(state, state.round.recall(board[number - 1].text), board[number - 1].fits)
    yield Says(f"You cite No. {number}.")
    yield e.GuessRefuted(by=guess.by, number=number, spent=False)


def refute(state: State, move: Move, context: Context) -> Play:
    yield from _check_judging(state, move, context)
    guess = judging.pending(state)
    arrangement, verdict = arrangement_and_stone(move["arrangement"], "nature refute", state)
    text = describe(arrangement)
    yield Says(f"Your counterexample is: {text}.")
    rule = _rule_for(state, move, context)
    if verdict is None:
        if rule is None:
            raise Refusal(
                f"Add its stone: `nature refute {text} white`, or `black`.",
                choices=[
                    Action(side.title(), f"nature refute {text} {side}")
                    for side in ("white", "black")
                ],
            )
        verdict = fits(arrangement, rule)
    _check_stone(arrangement, verdict, rule)
    _check_refutes(state, arrangement, verdict)
    for number, entry in enumerate(state.round.board, 1):
        if entry.text == text:
            raise Refusal(
                f"That is No. {number}, and the board refutes a guess for free. "
                f"Send `nature cite {number}`, or build another.",
                offer=f"nature cite {number}",
            )
    yield from judging.refute(state, guess, arrangement, verdict)


def _check_refutes(state: State, arrangement: Arrangement, verdict: bool) -> None:
    guessed = judging.pending(state).rule
    if guessed is not None and fits(arrangement, guessed) == verdict:
        raise Refusal(
            f"The guess makes that arrangement {stone(verdict)} too, so it is not refuted. I read "
            f"it as: {echo(guessed)}. If that is wrong, send `nature translate RULE`."
        )


def concede(state: State, move: Move, context: Context) -> Play:
    yield from _check_judging(state, move, context)
    guess = judging.pending(state)
    if move["name"] and pick(move["name"], state.seekers, "Seeker") != guess.by:
        raise Refusal(f"The guess that is waiting for your word is {guess.by}'s.")
    yield Says(f"You concede the round to {guess.by}.")
    yield from judging.win(state, guess, context)
