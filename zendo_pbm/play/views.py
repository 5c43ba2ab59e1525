"""What people are shown. Only `view` with a reader holds anything secret, and only their own."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Any

from scribe.game import Answer, Context, Move, Page, Picture, Play, Says, View
from zendo_pbm.echo import echo
from zendo_pbm.notation import contacts, recall
from zendo_pbm.pictures.drawing import Card, draw
from zendo_pbm.play import events as e
from zendo_pbm.play.state import PROGRAM, Entry, Guess, Round, State, stone
from zendo_pbm.play.waits import waiting_for

SHELF = "rounds"
CARDS_IN_A_PICTURE = 12
SHOWN_IN_NEWS = 24
SHOWN_ON_REQUEST = 240
GUESSES_SHOWN = 8
# Mail gets forwarded, so Nature is reminded of the rule only when about to need it.
NO_RULE = {"own_rule": None}

PRIMER = {
    "pips": "small red, medium red, large red",
    "a stack": "small yellow on large blue",
    "covering": "large blue on small yellow",
    "flat, and aimed": "medium green flat at 2, small black",
    "weird, and touching": "medium yellow weird touching large red",
}


def public(state: State) -> View:
    round = state.round
    prophecy = round.prophecy
    return {
        "round": round.number,
        "nature": round.nature,
        "phase": round.phase,
        "to_play": round.to_play,
        "winner": round.winner,
        "over": state.over,
        "players": {name: {"gems": gems} for name, gems in state.gems.items()},
        "board": {
            str(number): entry.model_dump(include={"fits", "pyramids", "text"})
            for number, entry in enumerate(round.board, 1)
        },
        "awaiting": _awaiting(round),
        "event": prophecy
        and {"number": prophecy.number, "text": prophecy.text, "waiting": state.yet_to_predict()},
        "hints": list(round.hints),
        "hash": round.hash or None,
        "revealed": _opened_rule(round),
        "wins": dict(state.wins),
    }


def _awaiting(round: Round) -> str | None:
    if round.needs_nature:
        return "next"
    if round.phase != "awaiting nature":
        return None
    return "event" if round.event_called else "guess" if round.unjudged else "grade"


def _opened_rule(round: Round) -> View | None:
    if not (round.opened and round.hash and round.secret):
        return None
    rule = round.secret.rule
    reading = echo(rule) if rule else None
    return {"text": round.secret.text, "reading": reading, "salt": round.salt, "hash": round.hash}


def view(state: State, reader: str | None, context: Context, most: int = SHOWN_IN_NEWS) -> View:
    round = state.round
    prophecy, secret = round.prophecy, round.secret
    requests = [_ungraded(each.text) | {"by": each.by} for each in round.ungraded]
    guesses = [_guess(guess) for guess in round.unjudged]
    moves_left = None
    if not state.settings.turns and round.live and reader in state.gems:
        moves_left = state.moves_left(reader, context.today)
    own_rule = None
    if secret and reader == round.nature and not round.opened:
        own_rule = {"text": secret.text, "reading": secret.rule and echo(secret.rule)}
    predicted = prophecy.predictions.get(reader or "") if prophecy else None
    return {
        **_round_view(round, most),
        "standing": waiting_for(state),
        "phase": round.phase,
        "to_play": round.to_play,
        "seekers": [(name, gems, state.wins.get(name, 0)) for name, gems in state.gems.items()],
        "colours": state.stash.colours,
        "primer": picture([Card(text, caption=caption) for caption, text in PRIMER.items()]),
        "cap": state.stash.cap,
        "event": prophecy and prophecy.number,
        "ungraded": _ungraded(prophecy.text) if prophecy else next(iter(requests), None),
        "requests": requests,
        "guess": next(iter(guesses), None),
        "unjudged": guesses,
        "turns": state.settings.turns,
        "moves_per_day": state.settings.moves_per_day,
        "moves_left": moves_left,
        "gems": state.gems.get(reader or "", 0),
        "given_up": [name for name in round.given_up if name in state.gems and round.live],
        "own_rule": own_rule,
        "own_prediction": None if predicted is None else stone(predicted),
    }


def _ungraded(text: str) -> View:
    return {"text": text, "picture": picture([Card(text)])}


def _round_view(round: Round, most: int) -> View:
    """What anyone may know of a round, open or finished."""
    numbered = list(enumerate(round.board, 1))
    shown = numbered if len(numbered) <= most else numbered[:2] + numbered[2 - most :]
    return {
        "round": round.number,
        "nature": e.named(round.nature),
        "by_program": round.nature == PROGRAM,
        "stars": round.stars,
        "hash": round.hash,
        "winner": round.winner,
        "revealed": _opened_rule(round),
        "hints": list(round.hints),
        "by_bottoms": round.by_bottoms and any(_hides_contact(entry.text) for _, entry in shown),
        "white": _pictured([each for each in shown if each[1].fits]),
        "black": _pictured([each for each in shown if not each[1].fits]),
        "left_out": len(numbered) - len(shown),
        "guesses": [_guess(guess) for guess in round.guesses[-max(GUESSES_SHOWN, most // 3) :]],
    }


def _hides_contact(text: str) -> bool:
    """Whether the picture shows a covering pyramid touching in place of the one that it covers."""
    return contacts(recall(text)) != contacts(replace(recall(text), by_bottoms=True))


def _guess(guess: Guess) -> View:
    rule = guess.rule
    words = {"text": guess.text, "reading": rule and echo(rule)}
    return {"by": guess.by, "refuted_by": guess.refuted_by, **words}


def _pictured(entries: list[tuple[int, Entry]]) -> list[View]:
    """A few at a time, so that each picture has its words beside it."""
    groups = []
    for start in range(0, len(entries), CARDS_IN_A_PICTURE):
        group = entries[start : start + CARDS_IN_A_PICTURE]
        cards = [Card(entry.text, number, entry.fits) for number, entry in group]
        lines = [f"No. {number}: {entry.text}" for number, entry in group]
        groups.append({"picture": picture(cards), "lines": lines})
    return groups


def picture(cards: list[Card]) -> Picture:
    name = sha256(repr(cards).encode()).hexdigest()[:16]
    first = cards[0]
    if first.caption:
        alt = "; ".join(f"{card.caption}: {card.text}" for card in cards)
    elif first.fits is None:
        alt = f"Not yet graded: {first.text}"
    elif len(cards) == 1:
        alt = f"No. {first.number}, {stone(first.fits)}: {first.text}"
    else:
        alt = f"The {stone(first.fits)} arrangements, as listed below"
    return Picture(f"zendo-{name}", alt, partial(draw, tuple(cards)))


def show_board(state: State, move: Move, context: Context) -> Play:
    yield Says("The board is below." if state.round.board else "The board is still empty.")
    yield Answer("zendo/status.j2", view(state, move.by, context, SHOWN_ON_REQUEST))


def filed(round: Round) -> dict[str, Any]:
    """A round as the archive keeps it, once its rule is out."""
    closed = {"opened": True, "ungraded": [], "unjudged": [], "call": None, "prophecy": None}
    return round.model_copy(update=closed).model_dump(mode="json", exclude={"guess_changed"})


def pages(state: State, context: Context) -> Iterator[Page]:
    rounds = [Round.model_validate(data) for data in context.archive.shelf(SHELF).values()]
    if state.round.live:
        rounds.append(state.round)
    views = [_round_view(round, len(round.board) + 3 * len(round.guesses)) for round in rounds]
    yield Page("rounds", "Rounds", "zendo/rounds.j2", {"rounds": views[::-1]})
    for each in views:
        number = each["round"]
        yield Page(f"round-{number}", f"Round {number}", "zendo/round.j2", each, in_menu=False)
    yield Page("how-to-play", "How to play", "zendo/welcome.j2", view(state, None, context))
