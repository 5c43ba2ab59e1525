"""How each event changes the table."""

from scribe.game import seated
from zendo_pbm.play import events as e
from zendo_pbm.play.state import (
    PROGRAM,
    Allowance,
    Entry,
    Guess,
    Prophecy,
    Request,
    Round,
    Secret,
    Settings,
    State,
    stone,
)

RULES_REMEMBERED = 20
GUESSES_KEPT = 50


def apply(state: State, event: e.ZendoEvent) -> None:
    _to_the_table(state, event)
    _to_the_round(state, state.round, event)
    _to_the_turn(state, state.round, event)
    _to_the_event(state, state.round, event)
    _to_the_guesses(state, state.round, event)


def _to_the_table(state: State, event: e.ZendoEvent) -> None:
    match event:
        case e.TableSet():
            state.settings = Settings.model_validate(event.settings)
        case e.SettingChanged():
            setattr(state.settings, event.name, event.value)
            if not state.settings.turns:
                state.round.to_play = None
        case e.SeekerJoined():
            state.gems = seated(state.gems, event.name, 0, ["", *state.gems][event.place])
        case e.SeekerLeft():
            if state.round.to_play == event.name:
                # Their Event goes on without them, and then play moves on from their seat.
                state.round.to_play = state.seekers[state.seekers.index(event.name) - 1]
            if state.round.prophecy:
                state.round.prophecy.predictions.pop(event.name, None)
            _take_request(state.round, event.name)
            _take_guess(state.round, event.name)
            del state.gems[event.name]
        case e.GameEnded():
            state.over = True


def _to_the_round(state: State, round: Round, event: e.ZendoEvent) -> None:
    match event:
        case e.RoundOpened():
            state.round = Round(number=event.number, nature=event.nature)
            state.gems = dict(event.gems)
        case e.RuleChosen():
            round.secret = Secret(text=event.text, tree=event.tree, known_to=list(event.known_to))
            if event.nature == PROGRAM and event.tree:
                state.invented = [*state.invented, event.tree][-RULES_REMEMBERED:]
        case e.OpenerChosen():
            round.openers[stone(event.fits)] = event.text
        case e.DrawKept():
            round.sealed_draws.append(event.number)
            round.salt = event.salt or round.salt
        case e.RoundBegan():
            round.hash, round.stars, round.openers = event.hash, event.stars, {}
            round.by_bottoms = event.by_bottoms
        case e.Placed():
            round.board.append(Entry(**event.entry.model_dump()))
            if event.entry.origin == "graded":
                _take_request(round, event.entry.by)
            if state.settings.turns or event.entry.origin not in ("graded", "counterexample"):
                round.reported = len(round.board)
        case e.NewsSent():
            round.reported = len(round.board)
        case e.GaveUp():
            round.given_up.append(event.by)
        case e.Hinted():
            round.hints.append(event.text)
        case e.Won():
            round.winner = event.by
            state.wins[event.by] = state.wins.get(event.by, 0) + 1
            if guess := _take_guess(round, event.by):
                round.guesses.append(guess)
        case e.RuleOpened() | e.RoundDropped():
            round.opened, round.to_play = True, None
            _clear(round)
        case e.Declined():
            round.declined = True


def _to_the_turn(state: State, round: Round, event: e.ZendoEvent) -> None:
    match event:
        case e.TurnBegan():
            state.turns += 1
            round.to_play = event.seeker
            _clear(round)
        case e.MoveSpent():
            state.turns += 1
            spent = state.settings.moves_per_day - state.moves_left(event.by, event.day)
            state.allowances[event.by] = Allowance(day=event.day, spent=spent + 1)
        case e.GradeAsked():
            round.ungraded.append(Request(by=event.by, turn=state.turns, text=event.text))


def _to_the_event(state: State, round: Round, event: e.ZendoEvent) -> None:
    match event:
        case e.EventCalled():
            round.call = Request(by=event.by, turn=state.turns)
        case e.EventShown():
            state.events = event.number
            round.prophecy = Prophecy(number=event.number, text=event.text)
        case e.EventsCounted():
            state.events = event.number
        case e.EventGraded() if round.prophecy:
            round.prophecy.fits = event.fits
        case e.Predicted() if round.prophecy:
            round.prophecy.predictions[event.by] = event.fits
        case e.Abstained() if round.prophecy:
            round.prophecy.abstained.append(event.by)
        case e.PredictionsClosed() if round.prophecy:
            round.prophecy.closed = True
        case e.PredictionsRevealed():
            for name in event.earned:
                state.gems[name] += 1
            round.call = round.prophecy = None


def _to_the_guesses(state: State, round: Round, event: e.ZendoEvent) -> None:
    match event:
        case e.Guessed():
            if guess := round.guess_of(event.by):
                round.guess_changed = event.at
                guess.text, guess.tree = event.text, event.tree
            else:
                if round.guess_changed and not round.unjudged:
                    round.guess_changed = event.at
                round.unjudged.append(
                    Guess(by=event.by, text=event.text, tree=event.tree, turn=state.turns)
                )
        case e.GuessTranslated() if round.unjudged:
            round.unjudged[0].tree = event.tree
        case e.GuessRefuted():
            if guess := _take_guess(round, event.by):
                guess.refuted_by = event.number
                round.guesses = [*round.guesses, guess][-GUESSES_KEPT:]
            if event.spent:
                state.gems[event.by] -= 1
            else:
                _refund_move(state, event.by)
        case e.GuessWithdrawn():
            round.guess_changed = event.at
            _take_guess(round, event.by)
            _refund_move(state, event.by)
        case e.GuessReturned():
            _take_guess(round, event.by)
            _refund_move(state, event.by)


def _take_request(round: Round, seeker: str) -> None:
    round.ungraded = [request for request in round.ungraded if request.by != seeker]


def _take_guess(round: Round, seeker: str) -> Guess | None:
    if guess := round.guess_of(seeker):
        round.unjudged.remove(guess)
    return guess


def _refund_move(state: State, seeker: str) -> None:
    if (allowance := state.allowances.get(seeker)) and allowance.spent:
        allowance.spent -= 1


def _clear(round: Round) -> None:
    round.ungraded, round.unjudged = [], []
    round.call = round.prophecy = None
